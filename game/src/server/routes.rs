//! The page's files, and the requests that it makes.
//!
//! What the rules do not allow is an ordinary answer, `{"refused": "why"}`. An error status is for a
//! request that the page would not make, or that is about a turn which has passed.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;
use serde_json::{Value, json};

use super::shown::{self, Laid};
use super::table::{Pace, Setup, Table, fresh_number};
use super::{Room, Server, advice, guard, save, study};
use crate::engine::rules::Refusal;
use crate::engine::{Action, Rack};
use crate::files;
use crate::notation::{layouts, xml};

/// The largest thing that is sent is a board file.
const MOST_BODY_BYTES: usize = xml::MOST_BYTES;

macro_rules! web_files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../web/", $name)))),*] };
}

type Shared = State<Arc<Server>>;
type Answer = Result<Json<Value>, Problem>;

enum Problem {
    Refused(String),
    Outdated,
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.to_string())
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let (status, why) = match self {
            Self::Refused(why) => (StatusCode::OK, why),
            Self::Outdated => {
                (StatusCode::CONFLICT, "That turn is over, or is not yours.".to_string())
            }
        };
        (status, Json(json!({ "refused": why }))).into_response()
    }
}

pub fn all(server: Arc<Server>) -> Router {
    let page = web_files![
        "index.html",
        "style.css",
        "icon.svg",
        "main.js",
        "api.js",
        "board.js",
        "clock.js",
        "dialogs.js",
        "dom.js",
        "draft.js",
        "drag.js",
        "focus.js",
        "keys.js",
        "memory.js",
        "panel.js",
        "review.js",
        "setup.js",
        "study.css",
        "study.js",
        "study-play-on.js",
        "study-view.js",
        "turn.js",
        "warning.js"
    ];
    let with_page = page.into_iter().fold(Router::new(), |router, (name, text)| {
        let (path, kind) = match name.rsplit('.').next() {
            Some("html") => ("", "text/html; charset=utf-8"),
            Some("css") => (name, "text/css; charset=utf-8"),
            Some("svg") => (name, "image/svg+xml"),
            _ => (name, "text/javascript; charset=utf-8"),
        };
        router.route(&format!("/{path}"), get(async move || ([(header::CONTENT_TYPE, kind)], text)))
    });
    with_page
        .route("/api/state", get(async |State(server): Shared| state(&mut server.room())))
        .route("/api/layouts", get(layouts).post(read_layout))
        .route("/api/new", post(start))
        .route("/api/reveal", post(reveal))
        .route("/api/try", post(try_out))
        .route("/api/turn", post(take_turn))
        .route("/api/hint", post(hint))
        .route("/api/pace", post(pace))
        .route("/api/clock", post(hold_clock))
        .route("/api/review", get(review))
        .route(
            "/api/save",
            get(async |State(server): Shared| download(&server, "scrabble-game.json", save::write)),
        )
        .route(
            "/api/gcg",
            get(async |State(server): Shared| {
                download(&server, "scrabble-game.gcg", shown::record)
            }),
        )
        .route("/api/load", post(load))
        .route("/api/study", post(open_study))
        .route("/api/play-on", post(play_on))
        .layer(DefaultBodyLimit::max(MOST_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::clone(&server), guard::check))
        .with_state(server)
}

fn state(room: &mut Room) -> Json<Value> {
    room.table.iter_mut().for_each(|table| table.is_attended = true);
    Json(json!({ "game": room.table.as_ref().map(shown::game), "warning": room.autosave.warning }))
}

async fn layouts(State(server): Shared) -> Json<Value> {
    let mut all = vec![server.layout.clone()];
    for layout in layouts::built_in() {
        all.extend((!all.contains(&layout)).then_some(layout));
    }
    Json(all.iter().map(shown::layout_with_xml).collect())
}

async fn read_layout(file: Bytes) -> Answer {
    let layout =
        xml::parse(&files::decode(&file)).map_err(|error| Problem::Refused(error.to_string()))?;
    Ok(Json(shown::layout_with_xml(&layout)))
}

#[derive(Deserialize)]
struct NewGame {
    #[serde(flatten)]
    setup: Setup,
    /// For a game that can be repeated.
    seed: Option<u64>,
}

fn replace(server: &Server, table: Result<Table, String>) -> Answer {
    let table = table.map_err(Problem::Refused)?;
    let mut room = server.room();
    room.table = Some(table);
    room.save();
    Ok(state(&mut room))
}

async fn start(State(server): Shared, Json(new): Json<NewGame>) -> Answer {
    replace(&server, Table::new(new.setup, new.seed.unwrap_or_else(fresh_number)))
}

async fn load(State(server): Shared, file: Bytes) -> Answer {
    replace(&server, save::read(&file))
}

/// It has a search for every turn, so it is kept off the thread that answers the page.
async fn open_study(State(server): Shared, file: Bytes) -> Answer {
    let allow_slurs = server.room().table.as_ref().is_some_and(|table| table.setup.allow_slurs);
    let open = move || study::open(&file, &server.lexicon, &server.layout, allow_slurs);
    let opened = tokio::task::spawn_blocking(open).await;
    opened.unwrap_or_else(|_| Err("cannot be studied".into())).map(Json).map_err(Problem::Refused)
}

#[derive(Deserialize)]
struct PlayOn {
    #[serde(flatten)]
    new: NewGame,
    record: String,
    turn: usize,
}

async fn play_on(
    State(server): Shared,
    Json(PlayOn { new, record, turn }): Json<PlayOn>,
) -> Answer {
    let table = Table::new(new.setup, new.seed.unwrap_or_else(fresh_number)).and_then(|table| {
        let start = study::Start::at(&record, table.game.layout(), turn)?;
        table.starting_at(start)
    });
    replace(&server, table)
}

fn download(server: &Server, name: &str, write: fn(&Table) -> String) -> Response {
    let Some(text) = server.room().table.as_ref().map(write) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    ([(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))], text)
        .into_response()
}

/// A request about one turn. It has `tiles`, `exchange` or `pass`, as it needs.
#[derive(Deserialize)]
struct About {
    turn: String,
    #[serde(default)]
    tiles: Vec<Laid>,
    exchange: Option<String>,
    #[serde(default)]
    pass: bool,
}

impl About {
    fn table<'a>(&self, room: &'a mut Room) -> Result<&'a mut Table, Problem> {
        room.table.as_mut().filter(|table| table.turn_token() == self.turn).ok_or(Problem::Outdated)
    }

    fn own_table<'a>(&self, room: &'a mut Room) -> Result<&'a mut Table, Problem> {
        Some(self.table(room)?).filter(|table| table.is_viewers_turn()).ok_or(Problem::Outdated)
    }
}

async fn reveal(State(server): Shared, Json(about): Json<About>) -> Answer {
    let mut room = server.room();
    about.table(&mut room)?.is_revealed = true;
    Ok(state(&mut room))
}

async fn try_out(State(server): Shared, Json(about): Json<About>) -> Answer {
    let scored = about.own_table(&mut server.room())?.game.try_out(&Laid::placed(&about.tiles)?)?;
    let doubt = scored.check_words(&server.lexicon).err().map(|refusal| refusal.to_string());
    Ok(Json(json!({ "words": shown::words(&scored), "score": scored.score, "doubt": doubt })))
}

async fn take_turn(State(server): Shared, Json(about): Json<About>) -> Answer {
    let action = match &about.exchange {
        _ if about.pass => Action::Pass,
        Some(tiles) => Action::Exchange(Rack::parse(tiles).ok_or(Refusal::TooManyTiles)?),
        None => Action::Play(Laid::placed(&about.tiles)?),
    };
    let mut room = server.room();
    let table = about.own_table(&mut room)?;
    table.act(&server.lexicon, &action)?;
    // A tab that was closed with its Help open must not stop the clock for good.
    (table.is_clock_held, table.are_bots_held) = (false, false);
    room.save();
    Ok(state(&mut room))
}

async fn hint(State(server): Shared, Json(about): Json<About>) -> Answer {
    let mut room = server.room();
    let table = about.own_table(&mut room)?;
    Ok(Json(advice::hints(&server.lexicon, table, table.viewer().ok_or(Problem::Outdated)?)))
}

async fn pace(State(server): Shared, Json(pace): Json<Pace>) -> Answer {
    let mut room = server.room();
    room.table.as_mut().ok_or(Problem::Outdated)?.pace = pace;
    room.save();
    Ok(state(&mut room))
}

#[derive(Deserialize)]
struct Hold {
    held: bool,
    #[serde(default)]
    bots: bool,
}

async fn hold_clock(State(server): Shared, Json(hold): Json<Hold>) -> Answer {
    let mut room = server.room();
    let table = room.table.as_mut().ok_or(Problem::Outdated)?;
    (table.is_clock_held, table.are_bots_held) = (hold.held, hold.held && hold.bots);
    Ok(state(&mut room))
}

async fn review(State(server): Shared) -> Answer {
    let room = server.room();
    let table = room.table.as_ref().filter(|table| table.game.on_turn().is_none());
    Ok(Json(advice::review(
        &server.lexicon,
        table.ok_or(Problem::Refused("The review comes after the game.".into()))?,
    )))
}
