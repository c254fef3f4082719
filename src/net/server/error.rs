//! Every way in which a request fails, as a status and a JSON body.

use std::time::Duration;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::catalog::Unknown;
use crate::league::{self, Refusal};
use crate::net::wire::Complaint;
use crate::store;

pub type Reply<T> = Result<T, ApiError>;

#[derive(Clone, Debug)]
pub struct ApiError {
    pub status: StatusCode,
    complaint: Complaint,
    retry_after: Option<Duration>,
    cause: Option<Cause>,
}

/// What went wrong on the server's side. It may name the server's files, so it goes to the log alone.
#[derive(Clone, Debug)]
pub struct Cause(pub String);

impl ApiError {
    pub fn new(status: StatusCode, reason: impl Into<String>) -> ApiError {
        ApiError { status, complaint: Complaint { error: reason.into(), battle: None }, retry_after: None, cause: None }
    }

    pub fn bad_request(reason: impl Into<String>) -> ApiError {
        ApiError::new(StatusCode::BAD_REQUEST, reason)
    }

    pub fn forbidden(reason: impl Into<String>) -> ApiError {
        ApiError::new(StatusCode::FORBIDDEN, reason)
    }

    pub fn internal(cause: impl ToString) -> ApiError {
        let error = ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, "the server failed, and its log says why");
        ApiError { cause: Some(Cause(cause.to_string())), ..error }
    }

    pub fn stopping() -> ApiError {
        ApiError::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "the server is stopping; a battle that it cuts off changes nothing",
        )
    }

    pub fn in_battle(mut self, id: i64) -> ApiError {
        self.complaint.battle = Some(id);
        self
    }

    pub fn retry_after(self, pause: Duration) -> ApiError {
        ApiError { retry_after: Some(pause), ..self }
    }

    pub fn reason(&self) -> &str {
        &self.complaint.error
    }

    pub fn cause(&self) -> Option<&str> {
        self.cause.as_ref().map(|cause| cause.0.as_str())
    }
}

impl From<league::Error> for ApiError {
    fn from(error: league::Error) -> ApiError {
        match error {
            league::Error::Refused { kind, reason, .. } => ApiError::new(status_of(kind), reason),
            league::Error::Store(store::Error::Busy(_)) => {
                let reason = "another program keeps the database locked; nothing was changed, so try again";
                ApiError {
                    cause: Some(Cause(error.to_string())),
                    ..ApiError::new(StatusCode::SERVICE_UNAVAILABLE, reason).retry_after(Duration::from_secs(1))
                }
            }
            _ => ApiError::internal(error),
        }
    }
}

fn status_of(refusal: Refusal) -> StatusCode {
    match refusal {
        Refusal::Invalid => StatusCode::BAD_REQUEST,
        Refusal::Unauthenticated => StatusCode::UNAUTHORIZED,
        Refusal::Forbidden | Refusal::TooFewCredits => StatusCode::FORBIDDEN,
        Refusal::NotFound => StatusCode::NOT_FOUND,
        Refusal::Conflict | Refusal::NoCardsLeft => StatusCode::CONFLICT,
    }
}

impl From<Unknown> for ApiError {
    fn from(unknown: Unknown) -> ApiError {
        league::Error::from(unknown).into()
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(self.complaint)).into_response();
        if self.status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        if let Some(pause) = self.retry_after {
            response.headers_mut().insert(header::RETRY_AFTER, pause.as_secs().max(1).into());
        }
        if let Some(cause) = self.cause {
            response.extensions_mut().insert(cause);
        }
        response
    }
}
