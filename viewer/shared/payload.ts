/** What the command line puts into a page: its content, as JSON in gzip and base 64. Only a served page has a token. */
export const payload: { readonly packed?: string; readonly quitToken?: string } = JSON.parse(
  document.getElementById('payload')?.textContent ?? '{}',
);

export async function unpack<Content>(): Promise<Content> {
  const text = atob(payload.packed ?? '');
  const bytes = new Uint8Array(text.length);
  for (let nth = 0; nth < bytes.length; nth++) bytes[nth] = text.charCodeAt(nth);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
}
