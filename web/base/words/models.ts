// New and changed wording, on its way into the main lists.

export const MESSAGES = {
  modelToMake: "To get that file, run `make model NAME={name}`.",
  modelFreed: "{name} was closed to free memory. Open its file again to go on.",
  modelFileGone: "{file} has been moved or changed since it was chosen. Open it again.",
};
export const LABELS = {
  roundedModel: "{name} ({bits}-bit)",
  roundedWeights: "{bits}-bit weights",
  stalled: "This has stalled. You can wait, or cancel and try again.",
  modelNotLoaded: "{name} is not loaded.",
  modelReplaced: "This site has a new file of {name}, which differs from the copy kept here.",
  modelRestamped:
    "{name} runs from the copy kept here. This site's file has a new date, and may have changed.",
  downloadAgain: "Download it again ({size})",
};
export const SPANISH = {
  modelToMake: "Para obtener ese archivo, ejecuta `make model NAME={name}`.",
  modelFreed: "{name} se cerró para liberar memoria. Abre de nuevo su archivo para continuar.",
  modelFileGone: "{file} se ha movido o ha cambiado desde que se eligió. Ábrelo de nuevo.",
  roundedModel: "{name} ({bits} bits)",
  roundedWeights: "pesos de {bits} bits",
  stalled: "La carga se ha detenido. Puedes esperar, o cancelar y volver a intentarlo.",
  modelNotLoaded: "{name} no está cargado.",
  modelReplaced: "Este sitio tiene un archivo nuevo de {name}, distinto de la copia guardada aquí.",
  modelRestamped:
    "{name} funciona con la copia guardada aquí. El archivo del sitio tiene otra fecha y puede haber cambiado.",
  downloadAgain: "Descargarlo de nuevo ({size})",
};
export const CHINESE = {
  modelToMake: "要获取那个文件，请运行 `make model NAME={name}`。",
  modelFreed: "为释放内存，已关闭 {name}。请重新打开它的文件以继续。",
  modelFileGone: "{file} 在选择之后已被移动或修改。请重新打开。",
  roundedModel: "{name}（{bits} 位）",
  roundedWeights: "{bits} 位权重",
  stalled: "加载已停滞。可以继续等待，或取消后重试。",
  modelNotLoaded: "{name} 尚未加载。",
  modelReplaced: "本站有 {name} 的新文件，与此处保存的副本不同。",
  modelRestamped: "{name} 正使用此处保存的副本。本站的文件日期已更新，内容可能有变。",
  downloadAgain: "重新下载（{size}）",
};
