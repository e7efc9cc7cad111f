import { solverModule, studyModule } from "./modules";
import type { Order, Progress, Reply, Request } from "./worker";
import LibraryWorker from "./worker?worker&inline";

/** How long an unwanted request may go on. Most end sooner, which spares starting another worker. */
const GRACE_MS = 120;

/**
 * Runs requests in a worker, one after another. A busy worker hears no messages, and a static host
 * gives no shared memory, so the only way to stop one is to end it.
 */
export class Runner {
  private worker?: Worker;
  private idle: Promise<unknown> = Promise.resolve();

  /** The result as JSON, if there was one in time. It rejects once `signal` is aborted. */
  async run(request: Request, signal: AbortSignal, onProgress: (progress: Progress) => void) {
    const module = await (["solve", "sift"].includes(request.task) ? solverModule() : studyModule());
    const result = this.idle.then(() => this.send({ ...request, module }, signal, onProgress));
    this.idle = result.catch(() => undefined);
    const json = await result;
    signal.throwIfAborted();
    return json;
  }

  end() {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private send(request: Order, signal: AbortSignal, onProgress: (progress: Progress) => void) {
    signal.throwIfAborted();
    const worker = (this.worker ??= new LibraryWorker());
    let grace: ReturnType<typeof setTimeout> | undefined;
    return new Promise<string | undefined>((resolve, reject) => {
      const fail = (message: string, isFatal: boolean) => {
        if (isFatal) this.end();
        reject(new Error(message));
      };
      signal.onabort = () => (grace = setTimeout(() => fail("stopped", true), GRACE_MS));
      worker.onerror = () => fail("the solver could not start; reload the page", true);
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) onProgress(data.progress);
        else if ("error" in data) fail(data.error, data.crashed);
        else resolve(data.json);
      };
      worker.postMessage(request);
    }).finally(() => {
      signal.onabort = null;
      clearTimeout(grace);
    });
  }
}
