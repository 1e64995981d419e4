// A progress bar on standard error.

const BAR_LENGTH = 24;
const REDRAW_MILLISECONDS = 100;
/** Where there is no terminal to draw on, a log gets so many lines. */
const LINES = 10;
/** A smaller share says nothing of the time that is left. */
const LEAST_TO_JUDGE = 0.005;

export interface Progress {
  /** `detail` is our own text, such as "step 300 of 1500". */
  show(done: number, total: number, detail?: string): void;
  /** Wipes the bar. */
  end(): void;
}

function timeLeft(seconds: number): string {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")} left`;
}

export function startProgress(label: string, stream = process.stderr): Progress {
  const start = performance.now();
  let [drawnAt, lines] = [-Infinity, 0];

  function show(done: number, total: number, detail = ""): void {
    const [share, now] = [done / total, performance.now()];
    const percent = `${Math.floor(100 * share)}%`;
    if (!stream.isTTY) {
      if (Math.floor((LINES * done) / total) <= lines) return;
      lines = Math.floor((LINES * done) / total);
      stream.write(`tokenstep: ${label} ${percent}${detail && `, ${detail}`}\n`);
    } else if (now - drawnAt >= REDRAW_MILLISECONDS) {
      drawnAt = now;
      const bar = "#".repeat(Math.floor(BAR_LENGTH * share)).padEnd(BAR_LENGTH, "-");
      const left =
        share >= LEAST_TO_JUDGE && timeLeft((((now - start) / 1000) * (total - done)) / done);
      const line = `${label} [${bar}] ${[percent, left, detail].filter(Boolean).join(", ")}`;
      // A line that wraps cannot be drawn over.
      stream.write(`\r${line.slice(0, (stream.columns || 80) - 1)}\x1b[K`);
    }
  }

  return { show, end: () => void (drawnAt > -Infinity && stream.write("\r\x1b[K")) };
}
