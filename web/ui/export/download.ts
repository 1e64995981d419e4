const GRACE_MILLISECONDS = 60_000;

export function download(file: string, type: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = file;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), GRACE_MILLISECONDS);
}
