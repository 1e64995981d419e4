// The prompt and drawn tokens as running text.

const LONGEST_SHOWN_PROMPT = 5000;

export function shownPrompt(text: string): string {
  const tail = text.length > LONGEST_SHOWN_PROMPT ? `…${text.slice(-LONGEST_SHOWN_PROMPT)}` : text;
  return tail.replaceAll("\n", "↵\n");
}

/** Neighbouring tokens that look alike, and so can share a span. */
export interface Stretch {
  kind: string;
  text: string;
  depth: number;
}

export function joined(stretches: Stretch[]): Stretch[] {
  const result: Stretch[] = [];
  for (const stretch of stretches) {
    const last = result.at(-1);
    if (last?.kind === stretch.kind) last.text += stretch.text;
    else result.push({ ...stretch });
  }
  return result;
}
