//! The solver of the page: a shell on `dlx-query` that runs in a web worker.
//!
//! It keeps nothing between two requests, so the page can end the worker at any time. Its messages
//! are JSON, whose types `web/src/protocol.ts` repeats.

mod progress;
mod reading;
mod reply;
mod request;

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use reply::Reply;

/// What the page hears. Each request ends with a `Reply` or a `Panic`, unless memory runs out.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Message {
    Progress { share: Option<f64>, description: String },
    Improved(reply::Figure),
    Reply(Reply),
    Panic { description: String },
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(json: &str);
}

impl Message {
    fn post(&self) {
        post_message(&serde_json::to_string(self).expect("a message is plain data"));
    }
}

/// Answers a request about a text, and posts the messages to the page.
#[wasm_bindgen]
pub fn answer(action: &str, is_puzzle_file: bool, number: u32, text: &str) {
    std::panic::set_hook(Box::new(|panic| {
        Message::Panic { description: panic.to_string() }.post();
    }));
    let mut reply = Reply::default();
    if let Err(error) = request::answer(action, is_puzzle_file, number, text, &mut reply) {
        reply.fail(&error, text);
    }
    Message::Reply(reply).post();
}
