//! Request bodies. Their content type is ignored, since curl calls whatever it sends a form.

use std::marker::PhantomData;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::{HeaderMap, StatusCode, header};
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::error::{ApiError, Reply};
use crate::content::decode;

const MOST_BYTES: usize = 64 << 10;
/// Hanging up on someone who is still sending would lose them the reply, so this much is read and dropped.
const MOST_DISCARDED_BYTES: usize = 16 << 20;

/// The whole body, if it is small enough and arrives in time.
pub async fn receive(headers: &HeaderMap, mut body: axum::body::Body, patience: Duration) -> Reply<Bytes> {
    let too_large = || ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, "the body is larger than the limit of 64 KiB");
    let announced = headers.get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    let is_announced_large = announced.is_some_and(|length: u64| length > MOST_BYTES as u64);
    if is_announced_large && headers.contains_key(header::EXPECT) {
        return Err(too_large());
    }
    let (mut kept, mut length) = (Vec::new(), 0);
    let read = async {
        while length <= MOST_DISCARDED_BYTES
            && let Some(frame) = body.frame().await
        {
            let data = frame?.into_data().unwrap_or_default();
            length += data.len();
            if length <= MOST_BYTES {
                kept.extend_from_slice(&data);
            }
        }
        Ok::<(), axum::Error>(())
    };
    match tokio::time::timeout(patience, read).await {
        _ if is_announced_large || length > MOST_BYTES => Err(too_large()),
        Ok(Ok(())) => Ok(kept.into()),
        Ok(Err(_)) => Err(ApiError::bad_request("the body broke off, or its chunks are malformed")),
        Err(_) => Err(ApiError::new(StatusCode::REQUEST_TIMEOUT, "the body took too long to arrive")),
    }
}

pub fn text(body: &[u8]) -> Reply<String> {
    decode(body, MOST_BYTES).map_err(|error| ApiError::bad_request(format!("the body {error}")))
}

/// The body's JSON, with keys in lower case. An empty body is `{}`.
fn value(body: &[u8]) -> Reply<Value> {
    let text = text(body)?;
    if text.trim().is_empty() {
        return Ok(Map::new().into());
    }
    let malformed = |error| ApiError::bad_request(format!("the body is not JSON: {error}"));
    with_lower_keys(serde_json::from_str(&text).map_err(malformed)?)
}

/// A body that should hold a `T`. A handler reads it once it has made its own checks.
pub struct Body<T>(pub Bytes, PhantomData<fn() -> T>);

impl<T, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = <Bytes as FromRequest<S>>::Rejection;

    async fn from_request(request: Request, state: &S) -> Result<Body<T>, Self::Rejection> {
        Ok(Body(Bytes::from_request(request, state).await?, PhantomData))
    }
}

impl<T: DeserializeOwned> Body<T> {
    pub fn object(&self, example: &str) -> Reply<T> {
        object(&self.0, example)
    }
}

/// `example` shows the caller what was expected.
pub fn object<T: DeserializeOwned>(body: &[u8], example: &str) -> Reply<T> {
    let shaped = value(body).and_then(|value| match value {
        Value::Object(_) => serde_json::from_value(value).map_err(|error| ApiError::bad_request(error.to_string())),
        _ => Err(ApiError::bad_request("the body is not a JSON object")),
    });
    shaped.map_err(|error| ApiError::bad_request(format!("{}; send for example {example}", error.reason())))
}

/// The parser has already bounded the depth.
fn with_lower_keys(value: Value) -> Reply<Value> {
    let Value::Object(entries) = value else { return Ok(value) };
    let mut lowered = Map::new();
    for (key, value) in entries {
        if lowered.insert(key.to_lowercase(), with_lower_keys(value)?).is_some() {
            return Err(ApiError::bad_request(format!("the key `{key}` is there twice, as case is ignored")));
        }
    }
    Ok(lowered.into())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn keys_lose_their_case_and_values_keep_it() {
        let expected = json!({ "card": "Ork", "wants": { "credits": 3 } });
        let text = "\u{feff}{\"CARD\": \"Ork\", \"Wants\": {\"Credits\": 3}}\r\n";
        assert_eq!(value(text.as_bytes()).unwrap(), expected);
        assert_eq!(value(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap(), expected);
    }

    #[test]
    fn what_is_ambiguous_or_endlessly_deep_is_refused() {
        assert!(value(br#"{"a": 1, "A": 2}"#).unwrap_err().reason().contains("twice"));
        assert!(value("{\"a\":".repeat(10_000).as_bytes()).unwrap_err().reason().contains("recursion"));
    }
}
