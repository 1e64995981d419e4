import { MODES } from "../../engine/catalogue.ts";
import { attributeOf, DEFAULT_CONTROLS, FIELDS, type Field } from "../../workspace/controls.ts";

const PLACEHOLDERS = {
  number: "N",
  choice: "NAME",
  bias: "PAIRS",
  names: "LIST",
  text: "REGEX",
  texts: "TEXT",
  tokens: "TEXT",
};

function optionLine({ control, type, help, choices }: Field): string {
  const option = `--${attributeOf(control)} ${PLACEHOLDERS[type]}`;
  const usual = DEFAULT_CONTROLS[control] && ` (default ${DEFAULT_CONTROLS[control]})`;
  const among = choices.length > 0 ? `\n${" ".repeat(26)}One of ${choices.join(", ")}` : "";
  return `  ${option.padEnd(23)} ${help}${usual}${among}`;
}

export const HELP = `Usage:
  tokenstep generate PROMPT [options]   Continue a prompt
  tokenstep replay RECORD...            Replay run records: files, folders or share links
  tokenstep diff RECORD RECORD          Say where two records part, and why
  tokenstep grade ASSIGNMENT FOLDER --roster ROSTER
                                        Grade a folder or zip of homework, and print CSV

Options for generate:
  --count N               Tokens to draw, unless the run ends before (default 200)
  --chat                  Ask the prompt as a question, in an instruction model's chat format
  --record FILE           Also write a run record
  --seed N                From 0 to 2^64 - 1 (default ${DEFAULT_CONTROLS.seed})
  --mode MODE             A mode uses only its own filter (default ${DEFAULT_CONTROLS.mode})
                          One of ${MODES.join(", ")}
${FIELDS.map(optionLine).join("\n")}
  --draft FILE            Decode speculatively, with this GGUF model as the draft
  --lookahead N           How many tokens the draft guesses in a round (default 4)
  --beams N               Print the best text of a beam search so wide; --json has them all
  --length-penalty N      Divides a beam's score by its length to this power (default 0)
  Write a negative value as --option=-1. An option that takes TEXT may be given more than once.

Options for grade:
  --roster FILE           An export of Canvas or Moodle, or a CSV with a column headed "student"
                          and perhaps one headed "seed"
  --expected              Print each student's seed and expected text instead; needs no FOLDER
  --out FILE              Write the CSV to this file, marked as UTF-8 for Excel

Options for every command:
  --model FILE            A GGUF model; may be given more than once. generate uses the first
  --json                  Print JSON
  --force                 Let --record or --out replace a file. Without it, only --record does,
                          and only a plain run record. An input is never replaced
  --help                  Print this

The exit status is 0 for success, 1 for a mismatch or a difference, and 2 for bad input.
grade gives 0 whatever the verdicts.`;
