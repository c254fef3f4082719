//! The progress bar of training and of playing.

use std::cell::Cell;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::Output;
use crate::lab::{Progress, Status};
use crate::text::printable;
use crate::training::News;

/// Work that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);
const TRAINING_STEPS: u64 = 1_000;

pub fn progress(output: Output) -> Progress {
    let [training, known, open] = [
        "{msg} {wide_bar} {percent}%, {eta} left",
        "{msg} {wide_bar} {human_pos}/{human_len} games, {eta} left",
        "{spinner} {msg}: {human_pos} games",
    ]
    .map(|template| ProgressStyle::with_template(template).expect("the template is well formed"));
    let bar = ProgressBar::hidden().with_finish(ProgressFinish::AndClear);
    let (is_shown, started, was_training, has_warned) =
        (output.shows_progress(), Instant::now(), Cell::new(false), Cell::new(false));
    Box::new(move |status| {
        let is_training = matches!(status, Status::Training(_));
        let (style, task, done, planned) = match status {
            Status::Training(News::NotKept(folder, error)) if !has_warned.replace(true) => {
                let fix = "so the next run trains again; name a folder that can be written in DUELSMITH_CACHE";
                let warning = format!("cannot keep the trained players in `{}` ({error}), {fix}", folder.display());
                return bar.suspend(|| output.warn(&warning));
            }
            Status::Training(News::Progress(share)) if is_shown => {
                (&training, "Learning the set", (share * TRAINING_STEPS as f32) as u64, TRAINING_STEPS)
            }
            Status::Playing(task, played, Some(planned)) if is_shown => (&known, task, played, planned),
            Status::Playing(task, played, None) if is_shown => (&open, task, played, u64::MAX),
            _ => return,
        };
        if was_training.replace(is_training) != is_training {
            bar.reset();
        }
        bar.set_style(style.clone());
        if bar.is_hidden() && started.elapsed() > PATIENCE {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.update(|state| {
            state.set_len(planned.max(done));
            state.set_pos(done);
        });
        bar.set_message(printable(task).into_owned());
    })
}
