/** Programs that print the files that they are given. */
export const FILE_PRINTERS = /^(?:cat|tac|nl|head|tail|base64|strings|xxd|od)$/;
