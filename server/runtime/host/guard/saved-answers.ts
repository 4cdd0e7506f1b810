import type { SavedRequest } from "../../../../schemas/calls";
import type { SeenRequest } from "../../../../schemas/try";
import { isSameRequest } from "../../../model/calls/matching";
import type { Recording } from "../protocol";
import { passTime } from "./clock";
import { realSetTimeout } from "./timers";

/** How long an answer waits for a request whose answer came before it. */
const PATIENCE_MS = 1_000;
/** Lets the code take in one answer before the next arrives. */
const PAUSE_MS = 3;

/** Gives a step's answers in the order in which they are saved, which is the order in which they came. */
export class SavedAnswers {
  private readonly unanswered: SavedRequest[];
  private readonly waiting = new Map<SavedRequest, () => void>();
  private timer: NodeJS.Timeout | undefined;
  private isPausing = false;

  constructor(private readonly recording: Recording) {
    this.unanswered = [...recording.requests];
  }

  find(request: SeenRequest): SavedRequest | undefined {
    const open = this.unanswered.filter((saved) => !this.waiting.has(saved) && saved.method === request.method);
    const same = open.find((saved) => isSameRequest(saved, request));
    return same ?? (this.recording.isLenient ? likest(open, request) : undefined);
  }

  inTurn(saved: SavedRequest): Promise<SavedRequest> {
    return new Promise((resolve) => {
      this.waiting.set(saved, () => resolve(saved));
      if (!this.isPausing) this.proceed();
    });
  }

  /** Gives the earliest answer that is waited for, if there is one. */
  release(): boolean {
    const saved = this.unanswered.find((each) => this.waiting.has(each));
    if (!saved) return false;
    this.unanswered.splice(this.unanswered.indexOf(saved), 1);
    passTime(this.recording.drift?.perAnswerMs ?? 0);
    this.waiting.get(saved)?.();
    this.waiting.delete(saved);
    clearTimeout(this.timer);
    this.isPausing = this.waiting.size > 0;
    if (this.isPausing) this.timer = realSetTimeout(() => this.proceed(), PAUSE_MS);
    return true;
  }

  private proceed(): void {
    this.isPausing = false;
    clearTimeout(this.timer);
    const next = this.unanswered.find((saved) => !saved.optional || this.waiting.has(saved));
    if (next && this.waiting.has(next)) this.release();
    else this.timer = realSetTimeout(() => this.release(), PATIENCE_MS).unref();
  }
}

/** The one that shares the most words with the request. */
function likest(candidates: readonly SavedRequest[], request: SeenRequest): SavedRequest | undefined {
  const wordsOf = ({ url, query, body }: SavedRequest): string[] => JSON.stringify([url, query, body]).split(/\W+/);
  const words = new Set(wordsOf(request));
  const scores = candidates.map((saved) => wordsOf(saved).filter((word) => words.has(word)).length);
  return candidates[scores.indexOf(Math.max(...scores))];
}
