//! Any site that is open in the same browser can aim requests at loopback. Only our own page's pass.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::Server;

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub async fn check(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    let is_allowed = {
        let sent = |name: &str| {
            request
                .headers()
                .get(name)
                .map(|value| value.to_str().unwrap_or_default().to_lowercase())
        };
        let is_ours = |authority: &str| {
            let (host, port) = authority.split_once(':').unwrap_or((authority, "80"));
            ["127.0.0.1", "localhost"].contains(&host) && port.parse() == Ok(server.port)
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
