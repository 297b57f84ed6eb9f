//! Any user of the computer, and any site in its browser, can aim requests at loopback. Only those
//! that carry this run's key get marks. A cookie would not do: browsers send it to every port.

use anyhow::{Result, anyhow};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};

use crate::common::digest;

const POLICY: &str = "default-src 'self'; img-src data:; frame-src 'none'; worker-src 'none'; \
                      object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub struct AccessGuard {
    port: u16,
    /// New at each start, so one that is left in a browser's history is of no use.
    key: String,
}

impl AccessGuard {
    pub fn new(port: u16) -> Result<Self> {
        let mut bytes = [0; 24];
        getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot draw a key: {error}"))?;
        Ok(Self { port, key: hex::encode(bytes) })
    }

    /// A browser sends what follows the # to no server.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/#key={}", self.port, self.key)
    }

    /// The page's own files hold nothing of the class, and need no key.
    pub fn check(&self, path: &str, headers: &HeaderMap) -> Result<(), (StatusCode, &'static str)> {
        let sent = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let is_ours = |authority: &str| {
            let (host, port) = authority.split_once(':').unwrap_or((authority, "80"));
            ["127.0.0.1", "localhost"].contains(&host) && port.parse() == Ok(self.port)
        };
        // A foreign Host is a name that has been pointed at this computer.
        let is_for_us = sent(header::HOST).is_some_and(is_ours);
        let is_from_us = sent(header::ORIGIN)
            .is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_ours));
        if !is_for_us || !is_from_us {
            return Err((StatusCode::FORBIDDEN, "This server answers only its own page."));
        }
        // Hashes are compared, so that the time it takes says nothing of the key.
        let hash = |key: &str| digest::of(&[key.as_bytes()]);
        let key = sent(header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
        if path.starts_with("/api") && key.map(hash) != Some(hash(&self.key)) {
            return Err((
                StatusCode::UNAUTHORIZED,
                "Open the address that `grader review` printed when it last started.",
            ));
        }
        Ok(())
    }
}

/// What every answer tells the browser.
pub fn add_headers(headers: &mut HeaderMap) {
    let always = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    headers.extend(always.map(|(name, value)| (name, HeaderValue::from_static(value))));
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::our_page("/api/class", "127.0.0.1:9", "http://127.0.0.1:9", "Bearer right", 200)]
    #[case::a_script("/api/class", "localhost:9", "", "Bearer right", 200)]
    #[case::the_page_itself("/", "127.0.0.1:9", "", "", 200)]
    #[case::another_user("/api/class", "127.0.0.1:9", "", "", 401)]
    #[case::an_old_key("/api/class", "127.0.0.1:9", "", "Bearer wrong", 401)]
    #[case::another_site("/api/decide", "127.0.0.1:9", "https://example.org", "Bearer right", 403)]
    #[case::another_port("/api/decide", "127.0.0.1:9", "http://127.0.0.1:8", "Bearer right", 403)]
    #[case::a_local_file("/api/decide", "127.0.0.1:9", "null", "Bearer right", 403)]
    #[case::a_name_pointed_here("/", "example.org:9", "", "", 403)]
    fn who_is_answered(
        #[case] path: &str,
        #[case] host: &str,
        #[case] origin: &str,
        #[case] key: &str,
        #[case] status: u16,
    ) {
        let sent = [(header::HOST, host), (header::ORIGIN, origin), (header::AUTHORIZATION, key)];
        let sent = sent.into_iter().filter(|(_, value)| !value.is_empty());
        let headers = sent.map(|(name, value)| (name, value.parse().unwrap())).collect();
        let answer = AccessGuard { port: 9, key: "right".into() }.check(path, &headers);
        assert_eq!(answer.map_or_else(|(code, _)| code.as_u16(), |()| 200), status);
    }
}
