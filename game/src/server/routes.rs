//! The requests that the page makes.
//!
//! What the rules do not allow is an ordinary answer, `{"refused": "why"}`. An error status is for a
//! request that the page would not make, or that is about a turn which has passed.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;
use serde_json::{Value, json};

use super::guard::{self, Guard};
use super::record::origin::Start;
use super::room::{Room, Server};
use super::shown::{self, Laid};
use super::study::analysis::{self, Question};
use super::table::{Pace, Setup, Table, fresh_number};
use super::upload::{self, Kind};
use super::{advice, page, save, state, study};
use crate::engine::rules::Refusal;
use crate::engine::{Action, Rack};
use crate::notation::{self, layouts, xml};

/// The largest thing that is sent is a board file.
const MOST_BODY_BYTES: usize = xml::MOST_BYTES;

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

pub fn all(server: Arc<Server>, guard: Guard) -> Router {
    page::routes()
        .route("/api/state", get(async |State(server): Shared| Json(server.room().state())))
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
                download(&server, "scrabble-game.gcg", state::record)
            }),
        )
        .route("/api/load", post(load))
        .route("/api/study", post(open_study))
        .route("/api/analyse", post(analyse))
        .route("/api/go-back", post(go_back))
        .route("/api/play-on", post(play_on))
        .layer(DefaultBodyLimit::max(MOST_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::check))
        .with_state(server)
}

async fn layouts(State(server): Shared) -> Json<Value> {
    let mut all = vec![server.layout.clone()];
    for layout in layouts::built_in() {
        all.extend((!all.contains(&layout)).then_some(layout));
    }
    Json(all.iter().map(shown::layout_with_xml).collect())
}

async fn read_layout(file: Bytes) -> Answer {
    let layout = notation::decode(&file).and_then(|text| xml::parse(&text));
    let layout = layout.map_err(|error| {
        Problem::Refused(upload::refusal(&file, Kind::Board, error.to_string()))
    })?;
    Ok(Json(shown::layout_with_xml(&layout)))
}

#[derive(Deserialize)]
struct NewGame {
    #[serde(flatten)]
    setup: Setup,
    /// For a game that can be repeated.
    seed: Option<u64>,
}

impl NewGame {
    fn table(self) -> Result<Table, String> {
        self.setup.check_names_differ()?;
        Table::new(self.setup, self.seed.unwrap_or_else(fresh_number))
    }
}

fn replace(server: &Server, table: Result<Table, String>) -> Answer {
    let mut room = server.room();
    room.replace(table.map_err(Problem::Refused)?);
    Ok(Json(room.state()))
}

async fn start(State(server): Shared, Json(new): Json<NewGame>) -> Answer {
    replace(&server, new.table())
}

async fn load(State(server): Shared, file: Bytes) -> Answer {
    replace(
        &server,
        save::read(&file).map_err(|problem| upload::refusal(&file, Kind::SavedGame, problem)),
    )
}

#[derive(Deserialize)]
struct GoBack {
    number: u64,
}

async fn go_back(State(server): Shared, Json(GoBack { number }): Json<GoBack>) -> Answer {
    let mut room = server.room();
    room.go_back(number)
        .ok_or(Problem::Refused("That game is not among the earlier ones.".into()))?;
    Ok(Json(room.state()))
}

/// It has a search for every turn, so it is kept off the thread that answers the page.
async fn open_study(State(server): Shared, file: Bytes) -> Answer {
    let open = move || {
        let opened = study::open(&file, &server.lexicon, &server.layout, server.allows_slurs());
        opened.map_err(|problem| upload::refusal(&file, Kind::Record, problem))
    };
    let opened = tokio::task::spawn_blocking(open).await;
    opened.unwrap_or_else(|_| Err("cannot be studied".into())).map(Json).map_err(Problem::Refused)
}

/// A line of JSON for each better answer. To hang up stops the work.
async fn analyse(State(server): Shared, Json(question): Json<Question>) -> Response {
    let (sender, mut receiver) = tokio::sync::mpsc::channel(1);
    tokio::task::spawn_blocking(move || {
        let tell =
            |answer: Value| _ = sender.blocking_send(Ok::<_, Infallible>(format!("{answer}\n")));
        let is_stopped = || sender.is_closed();
        if let Err(why) =
            analysis::run(&question, &server.lexicon, server.allows_slurs(), &is_stopped, tell)
        {
            tell(json!({ "refused": why }));
        }
    });
    let lines = futures_util::stream::poll_fn(move |context| receiver.poll_recv(context));
    ([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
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
    let table = new.table().and_then(|table| {
        let start = Start::at(&record, table.game.layout(), turn)?;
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
    Ok(Json(room.state()))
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
    room.offers_to_go_back = false;
    room.save();
    Ok(Json(room.state()))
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
    Ok(Json(room.state()))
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
    Ok(Json(room.state()))
}

async fn review(State(server): Shared) -> Answer {
    let room = server.room();
    let table = room.table.as_ref().filter(|table| table.game.on_turn().is_none());
    Ok(Json(advice::review(
        &server.lexicon,
        table.ok_or(Problem::Refused("The review comes after the game.".into()))?,
    )))
}
