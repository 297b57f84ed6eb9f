//! What the page asks for, by address.

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use axum::extract::{Path, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::action::Action;
use super::guard::{self, AccessGuard};
use super::options::Options;
use super::session::Session;
use super::{class_view, student_view};
use crate::embedded;
use crate::store::Folder;

pub struct Server {
    pub session: Arc<Session>,
    pub guard: AccessGuard,
    pub options: Options,
}

type Shared = State<Arc<Server>>;

#[derive(Deserialize)]
struct Shown {
    #[serde(default)]
    hide_names: bool,
}

impl Server {
    /// The flag cannot be turned off from the page.
    fn hides_names(&self, shown: &Shown) -> bool {
        shown.hide_names || self.options.hide_names
    }
}

pub fn all(server: Server) -> Router {
    let server = Arc::new(server);
    Router::new()
        .route("/", get(|| async { file("review/index.html") }))
        .route("/assets/{*path}", get(|Path(path): Path<String>| async move { file(&path) }))
        .route("/api/status", get(status))
        .route("/api/class", get(class))
        .route("/api/students/{key}", get(student))
        .route("/api/students/{key}/history", get(history))
        .route("/api/decide", post(decide))
        .layer(middleware::from_fn_with_state(Arc::clone(&server), check))
        .with_state(server)
}

async fn check(State(server): Shared, request: Request, next: Next) -> Response {
    let mut response = match server.guard.check(request.uri().path(), request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    guard::add_headers(response.headers_mut());
    response
}

/// The grader holds solutions too, so only the folders of pages are served.
fn file(path: &str) -> Response {
    let kind = match path.split_once('/').zip(path.rsplit_once('.')) {
        Some((("review", _), (_, "html"))) => "text/html; charset=utf-8",
        Some((("review" | "pages", _), (_, "js"))) => "text/javascript; charset=utf-8",
        Some((("review" | "pages", _), (_, "css"))) => "text/css; charset=utf-8",
        _ => return StatusCode::NOT_FOUND.into_response(),
    };
    match embedded::FILES.iter().find(|(name, _)| name.strip_prefix("assets/") == Some(path)) {
        Some((_, bytes)) => ([(header::CONTENT_TYPE, kind)], *bytes).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

/// Works on a thread of its own, so that a save never holds up the opening of a student.
async fn answer(work: impl FnOnce() -> Result<Value> + Send + 'static) -> Response {
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(value)) => Json(value).into_response(),
        Ok(Err(error)) => (StatusCode::UNPROCESSABLE_ENTITY, format!("{error:#}")).into_response(),
        Err(_) => (StatusCode::INTERNAL_SERVER_ERROR, "The grader has a bug.").into_response(),
    }
}

async fn status(State(server): Shared, Query(shown): Query<Shown>) -> Response {
    answer(move || {
        let (state, status) = (server.session.state(), server.session.status());
        let is_published = status.published == state.revision;
        let masked = |problem: String| state.mask(server.hides_names(&shown)).sentence(&problem);
        Ok(json!({
            "review": server.options.review_id(),
            "revision": state.revision,
            "is_published": is_published,
            "problem": status.problem().map(masked),
        }))
    })
    .await
}

async fn class(State(server): Shared, Query(shown): Query<Shown>) -> Response {
    answer(move || {
        Ok(class_view::of(&server.session.state(), &server.options, server.hides_names(&shown)))
    })
    .await
}

async fn student(
    State(server): Shared,
    Path(key): Path<String>,
    Query(shown): Query<Shown>,
) -> Response {
    answer(move || {
        let state = server.session.state();
        student_view::of(&state, state.find(&key)?, server.hides_names(&shown))
    })
    .await
}

async fn history(
    State(server): Shared,
    Path(key): Path<String>,
    Query(shown): Query<Shown>,
) -> Response {
    answer(move || {
        let (state, history) =
            (server.session.state(), Folder::open(&server.session.folder)?.mark_history()?);
        Ok(student_view::history(&state, state.find(&key)?, &history, server.hides_names(&shown)))
    })
    .await
}

async fn decide(
    State(server): Shared,
    Query(shown): Query<Shown>,
    Json(action): Json<Value>,
) -> Response {
    answer(move || {
        // Read from a value, a number that is refused is explained without its place in the request.
        let action: Action = serde_json::from_value(action)?;
        ensure!(
            action.review.as_ref().is_none_or(|review| *review == server.options.review_id()),
            "Another review has started since this page was opened, so that was not saved."
        );
        let (added, withdrawn) = server.session.decide(action).map_err(|error| {
            let state = server.session.state();
            anyhow!(state.mask(server.hides_names(&shown)).sentence(&format!("{error:#}")))
        })?;
        Ok(json!({ "added": added, "withdrawn": withdrawn }))
    })
    .await
}
