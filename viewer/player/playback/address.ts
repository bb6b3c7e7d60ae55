/** The fields after the `#` of the page's address. */
export const addressFields = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

export function setAddress(fields: URLSearchParams): void {
  const hash = String(fields);
  history.replaceState(history.state, '', location.href.split('#')[0] + (hash && `#${hash}`));
}
