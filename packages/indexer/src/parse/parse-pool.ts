import { MessageChannel, Worker, receiveMessageOnPort, type MessagePort } from 'node:worker_threads';
import { SKIPPED, WORKER_HEAP_MB, WORKER_STACK_MB } from '../limits.js';
import { firstLineOf, type ParseJob, type ParseResult } from './parse-task.js';
import type { Order, Reply, ThreadData, Urgency } from './parse-thread.js';

interface Task {
  job: ParseJob;
  done(result: ParseResult): void;
  /** Given if the pool's own thread may parse it instead. */
  takeBack?(): void;
  /** A thread died while it held this and others. Each is then parsed alone, which finds the one to blame. */
  isSuspect?: boolean;
}

interface Thread {
  worker: Worker;
  port: MessagePort;
  /** What it was sent and has not answered, by path. */
  tasks: Map<string, Task>;
  characters: number;
}

/**
 * How much text a thread is sent ahead. It must last while the pool's own thread is busy, and still leave some for the
 * others.
 */
const AHEAD = { least: 64_000, most: 1_000_000 };
/** A thread's death shows only in the event loop, so no wait outside it may be endless. */
const MAX_BLOCK_MS = 2000;

const isQuarantined = ({ tasks }: Thread): boolean =>
  tasks.size === 1 && tasks.values().next().value!.isSuspect === true;

/** Threads that parse. Unlike a general pool, it can be waited for in the middle of synchronous work. */
export class ParsePool {
  /** The length of the texts that no thread has been sent yet. */
  waitingCharacters = 0;
  private readonly waiting = new Map<string, Task>();
  private readonly threads = new Set<Thread>();
  private readonly replies = new Int32Array(new SharedArrayBuffer(4));
  private failure?: { error: unknown };
  private wake?: () => void;

  constructor(
    private readonly workerUrl: URL,
    private readonly size: number,
    private readonly cues?: ThreadData['cues'],
  ) {}

  get isIdle(): boolean {
    return this.waiting.size === 0 && [...this.threads].every(({ tasks }) => tasks.size === 0);
  }

  add(task: Task): void {
    this.enqueue(task);
    this.feed();
  }

  /** Gives up about this much of the text that no thread has been sent. False if it has none to give. */
  giveBack(characters: number): boolean {
    const [files, goal] = [this.waiting.size, this.waitingCharacters - characters];
    for (const task of this.waiting.values()) {
      if (this.waitingCharacters <= goal) break;
      if (!task.takeBack || task.isSuspect) continue;
      this.dequeue(task);
      task.takeBack();
    }
    return this.waiting.size < files;
  }

  /** Resolves once `isReady` holds. Rejects with the error of a `done` that threw. */
  async until(isReady: () => boolean): Promise<void> {
    while (!this.failure && !isReady()) await new Promise<void>((wake) => (this.wake = wake));
    if (this.failure) throw this.failure.error;
  }

  /** Whether a file is still to be parsed. */
  has(path: string): boolean {
    return this.waiting.has(path) || this.threadOf(path) !== undefined;
  }

  /** Has these files parsed before those that nobody has asked for. */
  hurry(paths: readonly string[]): void {
    for (const path of paths) this.advance(path, 'soon');
  }

  /** Has a file parsed before all others, and blocks until it is. It may give up sooner. */
  blockOn(path: string): void {
    this.receive();
    const thread = this.advance(path, 'now');
    for (const limit = Date.now() + MAX_BLOCK_MS; thread?.tasks.has(path) && !this.failure && Date.now() < limit;) {
      const seen = Atomics.load(this.replies, 0);
      this.receive();
      if (thread.tasks.has(path)) Atomics.wait(this.replies, 0, seen, limit - Date.now());
    }
  }

  /** Takes the results that have come, without the event loop. */
  receive(): void {
    for (const thread of this.threads)
      for (let next; (next = receiveMessageOnPort(thread.port));) this.settle(thread, next.message);
  }

  /** No `done` is called after this. */
  async close(): Promise<void> {
    this.failure ??= { error: new Error('The parse pool is closed.') };
    const threads = [...this.threads];
    this.threads.clear();
    for (const { port } of threads) port.close();
    await Promise.all(threads.map(({ worker }) => worker.terminate()));
  }

  private threadOf(path: string): Thread | undefined {
    for (const thread of this.threads) if (thread.tasks.has(path)) return thread;
    return undefined;
  }

  private advance(path: string, urgency: Urgency): Thread | undefined {
    const task = this.waiting.get(path);
    const free = task && !task.isSuspect ? [...this.threads].filter((thread) => !isQuarantined(thread)) : [];
    if (free.length > 0)
      this.send(
        free.reduce((a, b) => (a.characters <= b.characters ? a : b)),
        task!,
      );
    const thread = this.threadOf(path);
    thread?.port.postMessage([path, urgency] satisfies Order);
    return thread;
  }

  private enqueue(task: Task): void {
    this.waiting.set(task.job.path, task);
    this.waitingCharacters += task.job.text.length;
  }

  private dequeue({ job }: Task): void {
    this.waiting.delete(job.path);
    this.waitingCharacters -= job.text.length;
  }

  private feed(): void {
    if (this.failure) return;
    const share = Math.min(Math.max(this.waitingCharacters / (this.size + 1), AHEAD.least), AHEAD.most);
    const fill = (thread: Thread): void => {
      for (const task of this.waiting.values()) {
        if (thread.characters >= share || isQuarantined(thread) || (task.isSuspect && thread.tasks.size > 0)) break;
        this.send(thread, task);
      }
    };
    this.threads.forEach(fill);
    while (this.waiting.size > 0 && this.threads.size < this.size) fill(this.start());
  }

  private send(thread: Thread, task: Task): void {
    const { job } = task;
    this.dequeue(task);
    thread.tasks.set(job.path, task);
    thread.characters += job.text.length;
    thread.port.postMessage(job satisfies Order);
  }

  private settle(thread: Thread, reply: Reply): void {
    for (const [path, result] of reply) {
      const task = thread.tasks.get(path)!;
      thread.tasks.delete(path);
      thread.characters -= task.job.text.length;
      try {
        if (!this.failure) task.done(result);
      } catch (error) {
        this.failure = { error };
      }
    }
    this.feed();
    this.wake?.();
  }

  private start(): Thread {
    const { port1: port, port2 } = new MessageChannel();
    const worker = new Worker(this.workerUrl, {
      workerData: { port: port2, replies: this.replies, cues: this.cues } satisfies ThreadData,
      transferList: [port2],
      execArgv: [],
      resourceLimits: { stackSizeMb: WORKER_STACK_MB, maxOldGenerationSizeMb: WORKER_HEAP_MB },
    });
    const thread: Thread = { worker, port, tasks: new Map(), characters: 0 };
    port.on('message', (reply: Reply) => this.settle(thread, reply));
    worker.on('error', (error) => this.bury(thread, error));
    worker.on('exit', (status) => this.bury(thread, new Error(`it tried to exit with status ${status}`)));
    this.threads.add(thread);
    return thread;
  }

  private bury(thread: Thread, cause: NodeJS.ErrnoException): void {
    if (!this.threads.delete(thread)) return;
    for (let next; (next = receiveMessageOnPort(thread.port));) this.settle(thread, next.message);
    thread.port.close();
    const lasting = cause?.code === 'ERR_WORKER_OUT_OF_MEMORY';
    const result = {
      skipped: lasting ? SKIPPED.tooMuchMemory : `its parser's thread failed: ${firstLineOf(cause)}`,
      lasting,
    };
    const lost = [...thread.tasks.values()];
    if (lost.length > 1) for (const task of lost) this.enqueue({ ...task, isSuspect: true });
    this.settle(thread, lost.length === 1 ? [[lost[0].job.path, result]] : []);
  }
}
