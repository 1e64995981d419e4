// What each page needs offline.

const ADD_ONS = [
  "tokenstep-gpt2.js",
  "tokenstep-draft.js",
  "tokenstep-texts.js",
  "tokenstep-words.js",
];

/** The slides and the widget may be renamed, so their own page is the address of their worker's scope. */
export const OFFLINE_FILES = {
  lesson: [
    "index.html",
    "decoding.html",
    "numbers.html",
    "tokenstep.html",
    "lesson.css",
    "lesson.js",
    "tokenstep.js",
    ...ADD_ONS,
  ],
  slides: ["slides.css", "slides.js", "tokenstep.js", ...ADD_ONS],
  widget: ADD_ONS,
};

export type OfflinePage = keyof typeof OFFLINE_FILES;

/** A teacher may add these, such as tokenstep-fr.js. Each is kept once a page has loaded it. */
export const isLanguageFile = (address: string): boolean =>
  /^tokenstep-[a-z]{2,3}\.js$/.test(address.replace(new URL(".", location.href).href, ""));

/** The release's hash follows it. */
export const cachePrefix = (scope: string): string => `tokenstep ${scope} `;
