//! The local server behind the page. It holds the rules and the state; the page only shows and asks.

mod advice;
mod autosave;
mod guard;
mod routes;
mod save;
mod shown;
mod study;
mod table;
mod ticker;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail};

use crate::engine::{Layout, Lexicon};
use autosave::Autosave;
use table::Table;

struct Server {
    lexicon: Lexicon,
    /// What the page offers first for a new game.
    layout: Layout,
    port: u16,
    room: Mutex<Room>,
}

/// There is one game at a time, which every tab sees.
struct Room {
    table: Option<Table>,
    autosave: Autosave,
}

impl Server {
    fn room(&self) -> MutexGuard<'_, Room> {
        self.room.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Room {
    fn save(&mut self) {
        self.table.iter().for_each(|table| self.autosave.write(table));
    }
}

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
    let port = listener.local_addr()?.port();
    let (autosave, table) = Autosave::open(autosave)?;
    on_ready(&format!("http://127.0.0.1:{port}/"), autosave.path());

    let server =
        Arc::new(Server { lexicon, layout, port, room: Mutex::new(Room { table, autosave }) });
    let ticking = Arc::clone(&server);
    std::thread::spawn(move || ticker::run(&ticking));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        Ok(axum::serve(tokio::net::TcpListener::from_std(listener)?, routes::all(server)).await?)
    })
}
