// New and changed wording, on its way into the main lists.

export const MESSAGES = {};
export const LABELS = {
  beamHint:
    "Keeps the best few continuations at each step, with no random draw. A score is the model's log probability, moved by any bias or penalty.",
};
export const SPANISH = {
  beamHint:
    "Conserva en cada paso las mejores continuaciones, sin azar. Cada puntuación es el logaritmo de la probabilidad según el modelo, desplazado por los sesgos y las penalizaciones que haya.",
  dryWindow: "Ventana de DRY (−1 es todo)",
  dryBreakerSpan: "Tokens por separador de DRY",
};
export const CHINESE = {
  beamHint: "每一步保留最好的几条续写，不做随机抽取。分数是模型的对数概率，再计入偏置和惩罚。",
  dryWindow: "DRY 窗口（−1 为全部）",
  dryBreakerSpan: "DRY 每个分隔符的词元数",
};
