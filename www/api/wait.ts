/** Without a time, it only lets the page draw and take input. */
export const wait = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));
