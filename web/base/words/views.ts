// New and changed wording, on its way into the main lists.

export const MESSAGES = {};
export const LABELS = {
  perplexity: "perplexity of drawn tokens",
  perplexityHelp:
    "The model was on average as unsure of each token after the prompt as of a fair choice among this many. 1 is certainty. Forced tokens count, the prompt does not, and the probabilities are the model's own, before any setting.",
  perplexityAxis: "Perplexity of drawn tokens",
  pointFigures:
    "perplexity of drawn tokens {perplexity}, distinct words {distinct}, repeated pairs {repetition}",
  ownSeedsHint: "Lanes share the prompt. A lane with its own seed has its own u at each position.",
  partedUndrawn: "lane {lane} did not draw its token from this table.",
  partedRemovedAlone: "{stage} had removed {token} in lane {lane}.",
  partedModelAndU: "they use different models, and their u differs too ({u} and {secondU}).",
  partedReading: "they read the prompt as different tokens, so the model scores them differently.",
  partedPosition:
    "they read the prompt as different tokens, so the model scores them differently. Also their positions differ, and with them u ({u} and {secondU}).",
  partedNoise:
    "their seeds give them different noise, which leaves only {firstToken} in one and only {secondToken} in the other.",
  partedSole: "their settings leave only {firstToken} in one and only {secondToken} in the other.",
  partedSeedAndRanges: "their ranges differ, and so does their u ({u} and {secondU}).",
  workSoFar: "For steps 1 to {count}",
  tickTokens: "Choose a token first: tick each one that survives.",
  noneOfThese: "None of these",
  typePercent: "Type a percentage from 0 to 100, or a fraction.",
  theCut: "the cut",
  cutHelp:
    "Drag its label to keep more or fewer tokens. With a finger, hold the label for a moment first.",
};
export const SPANISH = {
  perplexity: "perplejidad de lo sorteado",
  perplexityHelp:
    "En promedio, el modelo dudó en cada token posterior al prompt como ante esta cantidad de opciones equiprobables. 1 es certeza. Los tokens forzados cuentan, el prompt no, y las probabilidades son las del modelo, antes de cualquier ajuste.",
  perplexityAxis: "Perplejidad de lo sorteado",
  pointFigures:
    "perplejidad de lo sorteado {perplexity}, palabras distintas {distinct}, pares repetidos {repetition}",
  ownSeedsHint:
    "Los carriles comparten el prompt. Un carril con semilla propia tiene su propio u en cada posición.",
  partedUndrawn: "el carril {lane} no sorteó su token de esta tabla.",
  partedRemovedAlone: "la etapa «{stage}» había eliminado {token} en el carril {lane}.",
  partedModelAndU: "usan modelos distintos, y su u también es distinto ({u} y {secondU}).",
  partedReading:
    "leen el prompt como tokens distintos, así que el modelo les da puntuaciones distintas.",
  partedPosition:
    "leen el prompt como tokens distintos, así que el modelo les da puntuaciones distintas. Además, sus posiciones difieren, y con ellas u ({u} y {secondU}).",
  partedNoise:
    "sus semillas les dan un ruido distinto, que deja solo {firstToken} en uno y solo {secondToken} en el otro.",
  partedSole: "sus ajustes dejan solo {firstToken} en uno y solo {secondToken} en el otro.",
  partedSeedAndRanges: "sus intervalos difieren, y también su u ({u} y {secondU}).",
  workSoFar: "En los pasos 1 a {count}",
  tickTokens: "Elige antes un token: marca cada uno que sobreviva.",
  noneOfThese: "Ninguno de estos",
  typePercent: "Escribe un porcentaje de 0 a 100, o una fracción.",
  theCut: "el corte",
  cutHelp:
    "Arrastra su etiqueta para conservar más o menos tokens. Con el dedo, mantenla pulsada un momento antes.",
};
export const CHINESE = {
  perplexity: "已抽词元的困惑度",
  perplexityHelp:
    "平均而言，模型对提示词之后每个词元的犹豫程度，相当于在这么多个等可能的选项中挑一个。1 表示完全确定。指定的词元计入，提示词不计入；所用的是模型自己的概率，未经任何设置。",
  perplexityAxis: "已抽词元的困惑度",
  pointFigures: "已抽词元的困惑度 {perplexity}，不同单词 {distinct}，重复词对 {repetition}",
  ownSeedsHint: "各对比组共用提示词。使用自己种子的对比组，每个位置的 u 也是自己的。",
  partedUndrawn: "对比组 {lane} 的词元不是从本表抽出的。",
  partedRemovedAlone: "对比组 {lane} 中，{stage}已剔除{token}。",
  partedModelAndU: "它们使用不同的模型，u 也不同（{u} 和 {secondU}）。",
  partedReading: "它们把提示词切成了不同的词元，所以模型给出的分数不同。",
  partedPosition:
    "它们把提示词切成了不同的词元，所以模型给出的分数不同。位置也不同，u 随之不同（{u} 和 {secondU}）。",
  partedNoise: "种子不同，噪声也不同，使一边只剩{firstToken}，另一边只剩{secondToken}。",
  partedSole: "各自的设置使一边只剩{firstToken}，另一边只剩{secondToken}。",
  partedSeedAndRanges: "它们的区间不同，u 也不同（{u} 和 {secondU}）。",
  workSoFar: "第 1 至 {count} 步",
  tickTokens: "请先选词元：勾选每个会被保留的词元。",
  noneOfThese: "都不保留",
  typePercent: "请输入 0 到 100 之间的百分数，或一个分数。",
  theCut: "截断线",
  cutHelp: "拖动它的标签可增减保留的词元。用手指时，请先按住片刻。",
};
