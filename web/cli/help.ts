export const HELP = `Usage:
  tokenstep generate PROMPT [options]   Continue a prompt
  tokenstep replay RECORD...            Replay run records: files, folders or share links
  tokenstep diff RECORD RECORD          Say where two records part, and why

Options for generate:
  --count N        Characters to draw (default 200)
  --seed N         From 0 to 2^64 - 1 (default 42)
  --mode MODE      greedy, temperature, top-k, top-p (default), min-p or combined
  --temperature T  Default 0.7
  --k N, --p P, --min-p P, --typical-p P
                   Defaults 8, 0.9, 0.1 and 1. A mode uses only its own
  --bias "e=-5, x=ban", --repetition-penalty R, --frequency-penalty F, --presence-penalty P,
  --runtime NAME, --renormalize uniform, --order "top-p temperature", --top-p-rule exceeds,
  --noise N        As the attributes of <token-step>. Write a negative value as --option=-1
  --record FILE    Also write a run record

Options for every command:
  --model FILE     A GGUF model; may be given more than once. generate uses the first
  --json           Print JSON
  --help           Print this

The exit status is 0 for success, 1 for a mismatch or a difference, and 2 for bad input.`;
