//! Any user of the computer, and any site in its browser, can aim requests at loopback. Only those
//! that carry this run's key reach the game. A cookie would not do: browsers send it to every port.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde_json::json;
use subtle::ConstantTimeEq;

use super::table::fresh_number;

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub struct Guard {
    port: u16,
    /// New at each start, so one that is left in a browser's history is of no use.
    key: String,
}

impl Guard {
    pub fn new(port: u16) -> Self {
        Self { port, key: (0..3).map(|_| format!("{:016x}", fresh_number())).collect() }
    }

    /// A browser sends what follows the # to no server.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/#key={}", self.port, self.key)
    }

    fn is_the_key_in(&self, request: &Request) -> bool {
        let sent = request.headers().get(header::AUTHORIZATION);
        let key = sent.and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
        key.is_some_and(|key| key.ct_eq(self.key.as_bytes()).into())
    }
}

pub async fn check(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let is_allowed = {
        let sent = |name: &str| {
            request
                .headers()
                .get(name)
                .map(|value| value.to_str().unwrap_or_default().to_lowercase())
        };
        let is_ours = |authority: &str| {
            let (host, port) = authority.split_once(':').unwrap_or((authority, "80"));
            ["127.0.0.1", "localhost"].contains(&host) && port.parse() == Ok(guard.port)
        };
        // A foreign Host is a name that has been pointed at this computer.
        let is_for_us = sent("host").is_some_and(|host| is_ours(&host));
        let is_from_us =
            sent("origin").is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_ours));
        // A link from elsewhere may open the page, but nothing else.
        let is_embedded = sent("sec-fetch-site").is_some_and(|site| site.ends_with("-site"))
            && request.uri().path() != "/";
        is_for_us && is_from_us && !is_embedded
    };
    if !is_allowed {
        return (StatusCode::FORBIDDEN, "This server answers only its own page.").into_response();
    }
    // The page's own files hold nothing of a game, and need no key.
    if request.uri().path().starts_with("/api/") && !guard.is_the_key_in(&request) {
        let why = "Open the address that `scrabble-game serve` printed when it last started.";
        return (StatusCode::UNAUTHORIZED, Json(json!({ "refused": why }))).into_response();
    }
    let mut response = next.run(request).await;
    let always = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    response
        .headers_mut()
        .extend(always.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
