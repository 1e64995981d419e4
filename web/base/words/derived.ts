// New and changed wording, on its way into the main lists.

export const MESSAGES = {};
export const LABELS = {
  beamHintAdjusted:
    "Keeps the few continuations that score best at each step, with no random draw. In brackets is the model's own log probability. The score before it includes bias and penalties, so it can be above 0.",
  onlyStartShown:
    "The box shows only the start. Click in it and copy, and you get all {count} characters.",
  correctFirst: "Correct this first. {errors}",
  sharesLastGood: "Until then, a link or a record holds the last version that had no error.",
};
export const SPANISH = {
  beamHintAdjusted:
    "Conserva en cada paso las continuaciones con mejor puntuación, sin azar. Entre paréntesis está el logaritmo de la probabilidad que da el modelo. La puntuación que lo precede incluye el sesgo y las penalizaciones, así que puede ser mayor que 0.",
  onlyStartShown:
    "El cuadro solo muestra el principio. Haz clic en él y copia: obtendrás los {count} caracteres.",
  correctFirst: "Corrige esto primero. {errors}",
  sharesLastGood:
    "Hasta entonces, los enlaces y los registros guardan la última versión sin errores.",
};
export const CHINESE = {
  beamHintAdjusted:
    "每一步保留分数最高的几条续写，不做随机抽取。括号中是模型本身的对数概率。括号前的分数计入了偏置和惩罚，因此可能大于 0。",
  onlyStartShown: "框中只显示开头部分。在框内点击并复制，即可得到全部 {count} 个字符。",
  correctFirst: "请先更正以下内容。{errors}",
  sharesLastGood: "在此之前，链接和记录中保存的是上一个没有错误的版本。",
};
