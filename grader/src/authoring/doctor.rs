//! `grader doctor`: what this computer can do, and the remedy for what it cannot.

use anyhow::{Result, ensure};

use super::checklist::Checklist;
use crate::assignment::Assignment;
use crate::common::{interrupt, progress, terminal};
use crate::container::{Engine, Image};
use crate::course::Limits;
use crate::rust::{Compiler, NETWORK_REMEDY, Toolchain, Tools};
use crate::sandbox::Sandbox;
use crate::set_up::built_in;

/// Prints each check, and fails if this computer cannot mark.
pub fn run() -> Result<()> {
    interrupt::listen();
    let (_step, mut checklist) = (progress::step("Trying this computer"), Checklist::default());
    checklist.note("Reviewing, merging and appeals need nothing more.");
    let (is_linux, container) = (cfg!(target_os = "linux"), container());
    if is_linux {
        check_marking(&mut checklist)?;
    }
    match container {
        Ok(ready) => checklist.note(&ready),
        Err(error) if is_linux => {
            checklist.advise("Only --container is out of reach:", &[format!("{error:#}")]);
        }
        Err(error) => drop(checklist.keep::<()>("Students' code cannot be run:", Err(error))),
    }
    conclude(&checklist, "This computer")
}

/// The same for the container, from inside it.
pub fn run_in_container() -> Result<()> {
    let (_step, mut checklist) = (progress::step("Trying the container"), Checklist::default());
    check_marking(&mut checklist)?;
    conclude(&checklist, "The container")
}

fn conclude(checklist: &Checklist, what: &str) -> Result<()> {
    ensure!(checklist.failed == 0, "{} cannot mark until that is mended.", what.to_lowercase());
    terminal::print(&format!("{what} can mark."));
    Ok(())
}

fn container() -> Result<String> {
    let (engine, image) = (Engine::find()?, Image::of(None)?);
    let state = match image.is_built(&engine) {
        true => format!("has the image {}. To try it", image.name),
        false => "will build the image when it is first needed. To do that now".into(),
    };
    Ok(format!("{} is running, and {state}: grader doctor --container", engine.program))
}

fn check_marking(checklist: &mut Checklist) -> Result<()> {
    let sandbox = checklist.keep("There is no sandbox:", Sandbox::strongest());
    if let Some(sandbox) = sandbox {
        checklist.note(&format!("The sandbox keeps a probe in, with {}.", sandbox.guards()));
        match sandbox.has_network() {
            true => checklist.note("Tests can use a private loopback network."),
            false => checklist.advise("Tests cannot use sockets:", &[NETWORK_REMEDY.into()]),
        }
    }
    let folder = checklist.keep("There is no cache:", built_in::folder(built_in::USUAL.1));
    let Some(folder) = folder else { return Ok(()) };
    let Some(toolchain) = checklist.keep("There is no Rust:", Toolchain::find(&folder)) else {
        return Ok(());
    };
    checklist.note(&format!("Rust is {}.", toolchain.name()));
    let tools =
        [("Style", "rustfmt", toolchain.rustfmt()), ("Lints", "clippy", toolchain.clippy())];
    for (marks, tool, found) in tools {
        match found {
            Ok(_) => checklist.note(&format!("{marks} can be marked, with {tool}.")),
            Err(error) => checklist.advise(&error.to_string(), &[]),
        }
    }
    if let Some(sandbox) = sandbox {
        let tools = Tools { sandbox, toolchain, limits: &Limits::default() };
        let build = || {
            let assignment = Assignment::load(&folder, &[])?;
            let compiler = Compiler::new(tools, &assignment)?;
            compiler.check_set_up(&compiler.workspace.cell()?).map(drop)
        };
        if checklist.keep("No program can be built:", build()).is_some() {
            checklist.note("A program compiles and links in the sandbox.");
        }
    }
    interrupt::check()
}
