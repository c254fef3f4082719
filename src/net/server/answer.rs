//! Replies that succeed. They are written where they are made, off the threads that serve connections.

use std::marker::PhantomData;

use axum::body::Bytes;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

/// A `T` as JSON.
pub struct Answer<T>(Bytes, PhantomData<fn() -> T>);

/// One with the status 201.
pub struct Created<T>(pub Answer<T>);

impl<T: Serialize> From<T> for Answer<T> {
    fn from(result: T) -> Answer<T> {
        Answer(serde_json::to_vec(&result).expect("every key is a string").into(), PhantomData)
    }
}

impl<T> Clone for Answer<T> {
    fn clone(&self) -> Answer<T> {
        Answer(self.0.clone(), PhantomData)
    }
}

impl<T> IntoResponse for Answer<T> {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, "application/json")], self.0).into_response()
    }
}

impl<T> IntoResponse for Created<T> {
    fn into_response(self) -> Response {
        (StatusCode::CREATED, self.0).into_response()
    }
}
