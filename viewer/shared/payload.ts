/** What the command line puts into a page: its content, as JSON in gzip and base 64. Only a served page has a token. */
export const payload: { readonly packed?: string; readonly quitToken?: string; readonly compiler?: string } =
  JSON.parse(document.getElementById('payload')?.textContent ?? '{}');

export const unpack = <Content>(): Promise<Content> => unzipped(payload.packed ?? '').json();

/** Decodes what is in gzip and base 64. */
export function unzipped(packed: string): Response {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let nth = 0; nth < bytes.length; nth++) bytes[nth] = text.charCodeAt(nth);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')));
}

/** A text in gzip and base 64. */
export async function zipped(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('gzip'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}
