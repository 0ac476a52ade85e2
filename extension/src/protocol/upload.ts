import type { Call } from "./call";

/** Base64 of this much fits a message many times over, and leaves the port free for other calls in between. */
const PART_BYTES = 4 << 20;

/** How long the host may take to extract a large file. */
export const EXTRACT_TIMEOUT_MS = 180_000;

/** How `sources.index`, `documents.open` and `library.import` take a file. */
export type Uploaded = { data: string } | { uploadId: string };

export interface UploadOptions {
  signal?: AbortSignal;
  onProgress?: (sentBytes: number) => void;
}

/** A file that may be held elsewhere, such as in a tab. */
export interface Parts {
  size: number;
  /** Resolves to the bytes from `start` up to `end`, in base64. */
  read(start: number, end: number): Promise<string>;
}

export function partsOf(blob: Blob): Parts {
  return {
    size: blob.size,
    read: (start, end) =>
      new Promise((resolve, reject) => {
        const reader = new FileReader();
        reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
        reader.onerror = () => reject(reader.error);
        reader.readAsDataURL(blob.slice(start, end));
      }),
  };
}

/** Returns a small file as it is, and sends a large one ahead in parts. The host keeps those for two minutes. */
export async function upload(call: Call, file: Blob | Parts, options: UploadOptions = {}): Promise<Uploaded> {
  const { size, read } = file instanceof Blob ? partsOf(file) : file;
  if (size <= PART_BYTES) return { data: await read(0, size) };
  let uploadId = "";
  for (let offset = 0; offset < size; offset += PART_BYTES) {
    const end = Math.min(size, offset + PART_BYTES);
    const data = await read(offset, end);
    ({ uploadId } = await call("sources.upload", { uploadId, offset, data }, { signal: options.signal }));
    options.onProgress?.(end);
  }
  return { uploadId };
}
