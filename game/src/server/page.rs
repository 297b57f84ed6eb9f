//! The page's files, which are built into the program.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! web_files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../web/", $name)))),*] };
}

pub fn routes<State: Clone + Send + Sync + 'static>() -> Router<State> {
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
        "earlier.js",
        "focus.js",
        "keys.js",
        "memory.js",
        "panel.js",
        "review.js",
        "repeats.js",
        "setup.js",
        "storage.js",
        "study.css",
        "study.js",
        "study-analysis.js",
        "study-chances.js",
        "study-play-on.js",
        "study-steps.js",
        "study-view.js",
        "turn.js",
        "warning.js"
    ];
    page.into_iter().fold(Router::new(), |router, (name, text)| {
        let (path, kind) = match name.rsplit('.').next() {
            Some("html") => ("", "text/html; charset=utf-8"),
            Some("css") => (name, "text/css; charset=utf-8"),
            Some("svg") => (name, "image/svg+xml"),
            _ => (name, "text/javascript; charset=utf-8"),
        };
        router.route(&format!("/{path}"), get(async move || ([(header::CONTENT_TYPE, kind)], text)))
    })
}
