// Asks the page's own server.

/** It never throws. The status is 0 if the server did not answer within so many seconds. */
export async function ask(path, { patience = 8, ...options } = {}) {
  try {
    const response = await fetch(path, { signal: AbortSignal.timeout(1000 * patience), ...options });
    return { status: response.status, body: await response.json() };
  } catch {
    return { status: 0, body: { error: 'The server does not answer.' } };
  }
}
