// New and changed wording, on its way into the main lists.

export const MESSAGES = {
  undoStops:
    "Undo stops here, so that your homework stays. Close assignment brings back your earlier work.",
};
export const LABELS = {
  changeLocked: "That would change what this page has locked: {what}.",
  workOnDevice: "This device has work from {time}.",
  continueWork: "Continue that work",
  keptOnDevice: "Your work is kept in this browser.",
  standIn: "Until its field is mended, the table uses: {settings}.",
  forgetShort: "Forget all work",
  otherWork: "Other work",
  forgetAll: "Forget all work on this device",
  forgotten: "This device now holds no work, names or answers from this site.",
  unforget: "Take that back",
  notKept:
    "This device cannot keep your work, so closing the tab ends it. Save a run record first.",
  sharedComputer: "On a shared computer? Check that you have your file, and then:",
  spareAnswers: "Other answers were here before these.",
  useSpareAnswers: "Switch to them",
  nameStarted: "The name decides the seed, so the text starts again.",
  homeworkKeptHint:
    "To go on later, open the assignment here and type your name. On another device, drop your file on the widget.",
};
export const SPANISH = {
  undoStops:
    "Deshacer se detiene aquí para conservar tu tarea. «Cerrar tarea» recupera tu trabajo anterior.",
  changeLocked: "Eso cambiaría lo que esta página tiene bloqueado: {what}.",
  workOnDevice: "Este dispositivo guarda trabajo del {time}.",
  continueWork: "Continuar ese trabajo",
  keptOnDevice: "Tu trabajo se guarda en este navegador.",
  standIn: "Hasta que corrijas su campo, la tabla usa: {settings}.",
  forgetShort: "Olvidar todo",
  otherWork: "Otro trabajo",
  forgetAll: "Olvidar todo el trabajo de este dispositivo",
  forgotten: "Este dispositivo ya no guarda trabajo, nombres ni respuestas de este sitio.",
  unforget: "Recuperarlo",
  notKept:
    "Este dispositivo no puede guardar tu trabajo, así que se pierde al cerrar la pestaña. Guarda antes un registro.",
  sharedComputer: "¿Es un equipo compartido? Comprueba que tienes tu archivo, y después:",
  spareAnswers: "Antes de estas había otras respuestas.",
  useSpareAnswers: "Cambiar a esas",
  nameStarted: "El nombre decide la semilla, así que el texto empieza de nuevo.",
  homeworkKeptHint:
    "Para seguir más tarde, abre aquí la tarea y escribe tu nombre. En otro dispositivo, suelta tu archivo sobre el widget.",
};
export const CHINESE = {
  undoStops: "撤销到此为止，以保留你的作业。“关闭作业”可找回之前的内容。",
  changeLocked: "这会改动本页已锁定的内容：{what}。",
  workOnDevice: "此设备保存有 {time} 的内容。",
  continueWork: "继续该内容",
  keptOnDevice: "你的内容保存在此浏览器中。",
  standIn: "在该字段改正之前，表格使用：{settings}。",
  forgetShort: "全部清除",
  otherWork: "其他内容",
  forgetAll: "清除此设备上的全部内容",
  forgotten: "此设备已不再保存本站的任何内容、姓名或答案。",
  unforget: "恢复",
  notKept: "此设备无法保存你的内容，关闭标签页后即会丢失。请先保存运行记录。",
  sharedComputer: "在用公用电脑？请先确认已拿到文件，然后：",
  spareAnswers: "这里之前有另一份答案。",
  useSpareAnswers: "换成那一份",
  nameStarted: "姓名决定种子，因此文本重新开始。",
  homeworkKeptHint: "以后要继续，请在这里打开作业并输入姓名。换了设备，就把你的文件拖到组件上。",
};
