//! Threads for work that blocks. Each kind of work has its own, so that no kind waits behind another.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::StatusCode;
use tokio::sync::oneshot;

use super::error::{ApiError, Reply};
use super::locked;

/// How long the threads get to finish their last job and close what they hold.
const PARTING: Duration = Duration::from_secs(2);

type Job<Tool> = Box<dyn FnOnce(&mut Tool) + Send>;

/// Threads that take jobs from one queue. Each has a `Tool` of its own, which never leaves it.
pub struct Workers<Tool> {
    // Fields drop in this order: closing the queue is what ends the threads.
    queue: SyncSender<Job<Tool>>,
    _threads: Threads,
}

/// Every thread reports once whether it has its tool, and holds the channel open until it ends.
struct Threads(Mutex<Receiver<Result<(), String>>>);

impl Drop for Threads {
    fn drop(&mut self) {
        let _ = locked(&self.0).recv_timeout(PARTING);
    }
}

impl<Tool: 'static> Workers<Tool> {
    /// At most `backlog` jobs wait; any more are turned away.
    pub fn start(
        threads: usize,
        backlog: usize,
        make_tool: impl Fn() -> Result<Tool, String> + Clone + Send + 'static,
    ) -> Result<Workers<Tool>, String> {
        let (queue, jobs) = sync_channel::<Job<Tool>>(backlog);
        let jobs = Arc::new(Mutex::new(jobs));
        let (report, reports) = channel();
        for _ in 0..threads {
            let (jobs, report, make_tool) = (Arc::clone(&jobs), report.clone(), make_tool.clone());
            let work = move || match make_tool() {
                Err(reason) => drop(report.send(Err(reason))),
                Ok(tool) => {
                    let _ = report.send(Ok(()));
                    work_off(&jobs, tool, make_tool);
                }
            };
            let thread = std::thread::Builder::new().stack_size(crate::script::STACK_BYTES);
            thread.spawn(work).map_err(|cause| format!("cannot start a thread: {cause}"))?;
        }
        drop(report);
        reports.iter().take(threads).collect::<Result<(), String>>()?;
        Ok(Workers { queue, _threads: Threads(Mutex::new(reports)) })
    }

    /// A job is skipped if nobody waits for it any more when its turn comes.
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce(&mut Tool) -> Reply<T> + Send + 'static) -> Reply<T> {
        let (answer, answered) = oneshot::channel();
        let job = move |tool: &mut Tool| {
            if !answer.is_closed() {
                let _ = answer.send(job(tool));
            }
        };
        if let Err(TrySendError::Full(_)) = self.queue.try_send(Box::new(job)) {
            let reason = "the server has too many such requests waiting; nothing was changed, so try again";
            return Err(ApiError::new(StatusCode::TOO_MANY_REQUESTS, reason).retry_after(Duration::from_secs(2)));
        }
        answered.await.unwrap_or_else(|_| Err(ApiError::internal("a job ended without an answer")))
    }
}

fn work_off<Tool>(jobs: &Mutex<Receiver<Job<Tool>>>, mut tool: Tool, make_tool: impl Fn() -> Result<Tool, String>) {
    let next = || locked(jobs).recv().ok();
    while let Some(job) = next() {
        // A panic is a bug, and costs one request. It may have left the tool in any state.
        if catch_unwind(AssertUnwindSafe(|| job(&mut tool))).is_err()
            && let Ok(fresh) = make_tool()
        {
            tool = fresh;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::task::{Context, Waker};

    use super::*;

    #[tokio::test]
    async fn a_panic_costs_one_job_and_its_tool() {
        let workers = Workers::start(1, 1, || Ok(0)).unwrap();
        let spoil = |tool: &mut i32| -> Reply<()> {
            *tool = 7;
            std::panic::resume_unwind(Box::new(()))
        };
        assert_eq!(workers.run(spoil).await.unwrap_err().status, StatusCode::INTERNAL_SERVER_ERROR);
        assert_eq!(workers.run(|tool| Ok(*tool)).await.unwrap(), 0);
    }

    #[tokio::test]
    async fn a_full_queue_turns_jobs_away_and_an_abandoned_job_is_skipped() {
        let workers = Workers::start(1, 2, || Ok(0)).unwrap();
        let context = &mut Context::from_waker(Waker::noop());
        let ((begin, begun), (release, released)) = (channel(), channel::<()>());
        let mut running = pin!(workers.run(move |_| Ok((begin.send(()), released.recv()))));
        assert!(running.as_mut().poll(context).is_pending());
        begun.recv().unwrap();

        let mut abandoned = Box::pin(workers.run(|tool| Ok(std::mem::replace(tool, 7))));
        let mut queued = pin!(workers.run(|tool| Ok(*tool)));
        assert!(abandoned.as_mut().poll(context).is_pending() && queued.as_mut().poll(context).is_pending());
        assert_eq!(workers.run(|_| Ok(())).await.unwrap_err().status, StatusCode::TOO_MANY_REQUESTS);
        drop((abandoned, release));
        assert_eq!(queued.await.unwrap(), 0);
    }

    #[test]
    fn a_tool_that_cannot_be_made_stops_the_start() {
        assert_eq!(Workers::<()>::start(2, 1, || Err("no".to_owned())).err().as_deref(), Some("no"));
    }
}
