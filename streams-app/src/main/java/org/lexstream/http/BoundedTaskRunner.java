package org.lexstream.http;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Runs a bounded number of long tasks, each on its own platform thread, while the caller waits. Virtual threads are not
 * preempted and RocksDB calls pin their carrier, so long tasks on virtual threads would starve the look-ups.
 * Thread-safe.
 */
final class BoundedTaskRunner {
    private final String threadName;
    private final Semaphore permits;
    private final Duration maxWait;

    BoundedTaskRunner(String threadName, int maxConcurrentTasks, Duration maxWait) {
        this.threadName = threadName;
        this.permits = new Semaphore(maxConcurrentTasks, true);
        this.maxWait = maxWait;
    }

    /**
     * Runs {@code task} to completion. An interrupt of the caller is forwarded to the task.
     *
     * @return false if the task was not run, because no permit became available within {@code maxWait}
     */
    boolean tryRun(Runnable task) throws InterruptedException {
        if (!permits.tryAcquire(maxWait.toMillis(), TimeUnit.MILLISECONDS)) {
            return false;
        }
        try {
            FutureTask<?> result = new FutureTask<>(task, null);
            awaitTermination(Thread.ofPlatform().name(threadName).daemon().start(result));
            if (result.state() == Future.State.FAILED) {
                throw new IllegalStateException("task failed on thread " + threadName, result.exceptionNow());
            }
            return true;
        } finally {
            permits.release();
        }
    }

    private static void awaitTermination(Thread thread) throws InterruptedException {
        try {
            thread.join();
        } catch (InterruptedException e) {
            thread.interrupt();
            thread.join();
            throw e;
        }
    }
}
