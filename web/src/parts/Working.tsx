import type { Job } from "../engine/job";
import { capital } from "../model/words";

/** A job's progress with a way to stop it, or its error. Brief work shows nothing. */
export function Working({ job }: { job: Job<unknown> }) {
  const { error, progress } = job;
  if (error) {
    return (
      <p class="problem" role="alert">
        {error}
      </p>
    );
  }
  if (!progress) return null;
  return (
    <div class="working">
      <label>
        {capital(progress.stage)}, {progress.seconds} s
        <progress value={progress.fraction} />
      </label>
      <button onClick={job.stop}>Stop</button>
    </div>
  );
}
