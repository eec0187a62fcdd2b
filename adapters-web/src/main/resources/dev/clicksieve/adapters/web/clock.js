// The server's time. It goes on while the server is silent, and so does the age of all that the page shows.

let ahead = 0;
let numbersAt = null;

/** In epoch seconds. */
export const now = () => Date.now() / 1000 + ahead;

export const secondsOf = (text) => Date.parse(text) / 1000;

export function setClock(text, hasNumbers) {
  ahead = secondsOf(text) - Date.now() / 1000;
  if (hasNumbers) numbersAt = secondsOf(text);
}

/** When the numbers on the page were given, or null if there are none. */
export const timeOfNumbers = () => numbersAt;

/** What has become of an age that came with the numbers. */
export const aged = (seconds) => seconds + now() - numbersAt;
