// New and changed wording, on its way into the main lists.

export const MESSAGES = {
  isItToken: "is {text} a token? If so, put the token in quotes. If not, delete the line.",
  noToken: "{text} has no token. Write a space as ␣, and a line break as ↵.",
  jsonNoTable:
    'This JSON has no tokens paired with numbers in a known form. Give each token its number, as in {"mat": 5.0}.',
  moreNotices: "The grid shows how {count} more lines were taken.",
  fileNotTable:
    "It does not look like a table of tokens and numbers. If part of it is one, paste that part as your own table.",
};
export const LABELS = {
  useColumn: "Use",
  useRow: "Use line {line}: {text}",
  itIsToken: "It is a token",
  leaveItOut: "Leave it out",
  earlierRows: "Earlier rows",
  laterRows: "Later rows",
  gridPage: "Page",
  gridPages: "of {count}",
};
export const SPANISH = {
  isItToken: "¿es {text} un token? Si lo es, ponlo entre comillas. Si no, borra la línea.",
  noToken: "{text} no tiene token. Escribe un espacio como ␣ y un salto de línea como ↵.",
  jsonNoTable:
    'Este JSON no tiene tokens emparejados con números de una forma conocida. Da a cada token su número, como en {"mat": 5}.',
  moreNotices: "La cuadrícula muestra cómo se tomaron {count} líneas más.",
  fileNotTable:
    "No parece una tabla de tokens y números. Si una parte lo es, pega esa parte como tu propia tabla.",
  useColumn: "Usar",
  useRow: "Usar la línea {line}: {text}",
  itIsToken: "Es un token",
  leaveItOut: "Omitirla",
  earlierRows: "Filas anteriores",
  laterRows: "Filas siguientes",
  gridPage: "Página",
  gridPages: "de {count}",
};
export const CHINESE = {
  isItToken: "{text} 是词元吗？如果是，请给词元加上引号；如果不是，请删除这一行。",
  noToken: "{text} 没有词元。空格请写作 ␣，换行请写作 ↵。",
  jsonNoTable:
    '这段 JSON 中没有以已知形式与数字配对的词元。请给每个词元配上数字，例如 {"mat": 5.0}。',
  moreNotices: "另有 {count} 行的处理方式见网格。",
  fileNotTable:
    "它看起来不是由词元和数字组成的表格。如果其中一部分是，请把那部分粘贴为你自己的表格。",
  useColumn: "使用",
  useRow: "使用第 {line} 行：{text}",
  itIsToken: "它是词元",
  leaveItOut: "不使用它",
  earlierRows: "前面的行",
  laterRows: "后面的行",
  gridPage: "页码",
  gridPages: "共 {count} 页",
};
