// New and changed wording, on its way into the main lists.

export const MESSAGES = {};
export const LABELS = {
  beamBrackets: "In brackets is the log probability alone.",
  onlyStartShown:
    "The box shows only the start. Click in it and copy, and you get all {count} characters.",
  correctFirst: "Correct this first. {errors}",
  sharesLastGood: "Until then, a link or a record holds the last version that had no error.",
};
export const SPANISH = {
  beamBrackets: "Entre paréntesis está solo el logaritmo de la probabilidad.",
  onlyStartShown:
    "El cuadro solo muestra el principio. Haz clic en él y copia: obtendrás los {count} caracteres.",
  correctFirst: "Corrige esto primero. {errors}",
  sharesLastGood:
    "Hasta entonces, los enlaces y los registros guardan la última versión sin errores.",
};
export const CHINESE = {
  beamBrackets: "括号中是对数概率本身。",
  onlyStartShown: "框中只显示开头部分。在框内点击并复制，即可得到全部 {count} 个字符。",
  correctFirst: "请先更正以下内容。{errors}",
  sharesLastGood: "在此之前，链接和记录中保存的是上一个没有错误的版本。",
};
