// Homework, set and done in the page. `open(fragment)` gives tokenstep.html.

import { readFile } from "node:fs/promises";
import { REPETITIVE } from "./call-probes.js";
import { forceEarly, generate, press, set, tab } from "./page-probes.js";

export const nameField = (scope) => scope.getByLabel(/^Your name or id/);
export const answerFields = (scope) => scope.getByRole("textbox", { name: /^\d\. / });
export const briefFields = (scope) =>
  scope.getByRole("textbox", { name: /^(The task,|Questions,|Tokens to draw)/ });

export const BRIEF = ["Write <b>a story</b>.", "Why?\n¿Y después?", "40"];

export async function fillAll(fields, texts) {
  for (const [i, text] of texts.entries()) await fields.nth(i).fill(text);
}

const finish = (page) => generate(page, 45);

/** Each assignment's set-up, and what its students do. The roster also has one who does nothing. */
export const HOMEWORK = {
  "homework-story": [
    { prompt: "One day, ", temperature: 0.9, p: 0.8 },
    {
      "Student Zoë": finish,
      s1002: (page) => generate(page, 7),
      s1003: (page) => set(page, { temperature: 2 }).then(() => finish(page)),
      s1004: (page) => set(page, { seed: "7" }).then(() => finish(page)),
      s1005: async (page) => {
        await generate(page, 3);
        await forceEarly(page);
        await finish(page);
      },
    },
  ],
  "homework-table": [{ table: 'sun 2\n"light rain" 1.5\n雪 1', mode: "top-k" }, { s1001: finish }],
  "homework-pattern": [
    { pattern: "[a-z ]+\\.", stop: "e t", "eta-cutoff": 0.01 },
    { s1001: finish },
  ],
  "homework-dry": [
    { prompt: REPETITIVE, mode: "combined", runtime: "llama-cpp", "dry-multiplier": 3 },
    { s1001: finish, s1002: (page) => generate(page, 7) },
  ],
};

async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return [download.suggestedFilename(), await readFile(await download.path())];
}

/** The students' link, and the files by their paths. */
export async function doHomework(open, name) {
  const [setUp, students] = HOMEWORK[name];
  const teacher = await open({ ...setUp, open: "assignment" });
  await tab(teacher, /^Share/);
  await fillAll(briefFields(teacher), BRIEF);
  const files = {
    "assignment.json": (await saved(teacher, "Save assignment"))[1],
    "roster.csv": `student\n${Object.keys(students).join("\n")}\ns1099\n`,
  };
  await press(teacher, "Copy link for students");
  const link = await teacher.getByLabel(/^Copied/).inputValue();
  for (const [student, act] of Object.entries(students)) {
    const page = await open({});
    await page.goto(link);
    await nameField(page).fill(student);
    await act(page);
    await fillAll(answerFields(page), [`=Because of ${student}.`, "Línea 1\nlínea 2"]);
    const [file, bytes] = await saved(page, "Save my work");
    // Systems spell accents in a name differently.
    files[`handed-in/${file.replace("ë", "e")}`] = bytes;
    await page.close();
  }
  return { link, files };
}
