//! Starts the server, and ends it with every file up to date.

use std::io::{ErrorKind, IsTerminal};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempPath;

use super::guard::AccessGuard;
use super::options::Options;
use super::publisher::Publisher;
use super::routes::{self, Server};
use super::session::Session;
use crate::common::{files, interrupt, terminal, text};

/// A browser keeps a marker's name and place by port, so the same one is tried each time.
const USUAL_PORT: u16 = 7341;

/// Serves the review until the user ends it.
pub fn run(options: Options) -> Result<()> {
    let session = Arc::new(Session::open(&options.folder)?);
    if let Some(section) = &options.section {
        check_section(&session, section)?;
    }
    let listener = listen(options.port)?;
    let guard = AccessGuard::new(listener.local_addr()?.port())?;
    let (address, opens_browser) =
        (guard.address(), !options.no_browser && std::io::stdout().is_terminal());
    let publisher = Publisher::start(Arc::clone(&session), options.hide_names);
    let router = routes::all(Server { session: Arc::clone(&session), guard, options });

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let stop = stop_signal()?;
        terminal::print(&format!("Open {address}"));
        terminal::print("That address is your key to the marks, so keep it to yourself. Ctrl-C ends the review.");
        let saved = format!("Decisions are saved in {}.", session.overrides_path().display());
        terminal::print(&text::printable(&saved));
        let _link = opens_browser.then(|| open_in_browser(&address, &session.folder));
        tokio::select! {
            served = axum::serve(tokio::net::TcpListener::from_std(listener)?, router) => served?,
            () = stop => {}
        }
        tokio::select! {
            finished = tokio::task::spawn_blocking(|| publisher.finish()) => finished?,
            () = stop_signal()? => std::process::exit(interrupt::EXIT_STATUS.into()),
        }
    })
}

fn check_section(session: &Session, wanted: &str) -> Result<()> {
    let state = session.state();
    let known = state.class.sections();
    ensure!(
        !known.is_empty(),
        "the class has no sections. They come from a column Section in the roster or the gradebook."
    );
    ensure!(
        known.iter().any(|section| section.to_lowercase() == wanted.to_lowercase()),
        "there is no section \"{wanted}\". The sections are {}.",
        text::list(&known)
    );
    Ok(())
}

fn listen(asked_for: Option<u16>) -> Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let port = asked_for.unwrap_or(USUAL_PORT);
    let listener = match bind(port) {
        Err(_) if asked_for.is_none() => bind(0),
        Err(error) if error.kind() == ErrorKind::AddrInUse => {
            bail!("port {port} is in use. Choose another with --port, or leave that out.")
        }
        other => other,
    };
    let listener = listener.with_context(|| format!("cannot listen on port {port}"))?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}

/// Other users can read a command's arguments, so the browser is given a file that only we can read.
/// If that fails, the address has been printed.
fn open_in_browser(address: &str, folder: &Path) -> Result<TempPath> {
    let path = files::in_full(folder).join("open-review.html");
    files::refresh(
        &path,
        format!("<!doctype html><meta http-equiv=\"refresh\" content=\"0; url={address}\">"),
    )?;
    let link = TempPath::try_from_path(path)?;
    open::that_detached(link.as_os_str())?;
    Ok(link)
}

/// Ready at Ctrl-C, or when the terminal is closed or the system asks the program to end.
#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let (mut hangup, mut terminate) =
        (signal(SignalKind::hangup())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = hangup.recv() => {}, _ = terminate.recv() => {} }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
