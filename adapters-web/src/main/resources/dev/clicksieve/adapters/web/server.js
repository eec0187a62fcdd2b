// Asks the page's own server.

/** It never throws. The status is 0 if the server did not answer. */
export async function ask(path, options) {
  try {
    const response = await fetch(path, { signal: AbortSignal.timeout(options ? 30000 : 8000), ...options });
    return { status: response.status, body: await response.json() };
  } catch {
    return { status: 0, body: { error: 'The server does not answer.' } };
  }
}
