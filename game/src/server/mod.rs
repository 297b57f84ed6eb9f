//! The local server behind the page. It holds the rules and the state; the page only shows and asks.

mod advice;
mod autosave;
mod earlier;
mod guard;
mod page;
mod record;
mod room;
mod routes;
mod save;
mod shown;
mod state;
pub mod study;
mod table;
mod ticker;
mod upload;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail};

use crate::engine::{Layout, Lexicon};
use guard::Guard;
use room::{Room, Server};

/// Port 0 is any free one. `on_ready` is told the address, and where the game is kept.
pub fn serve(
    port: u16,
    lexicon: Lexicon,
    layout: Layout,
    autosave: Option<&Path>,
    on_ready: impl FnOnce(&str, &Path),
) -> Result<()> {
    let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!(
                "port {port} is in use, perhaps by another game. Stop that, or choose another with --port."
            )
        }
        other => other.with_context(|| format!("cannot listen on port {port}"))?,
    };
    listener.set_nonblocking(true)?;
    let (guard, room) = (Guard::new(listener.local_addr()?.port()), Room::open(autosave)?);
    on_ready(&guard.address(), room.autosave.path());

    let server = Arc::new(Server { lexicon, layout, room: Mutex::new(room) });
    let ticking = Arc::clone(&server);
    std::thread::spawn(move || ticker::run(&ticking));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        Ok(axum::serve(tokio::net::TcpListener::from_std(listener)?, routes::all(server, guard))
            .await?)
    })
}
