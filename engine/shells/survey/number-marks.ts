/** The usual ways to write a number: the decimal separator, then any between thousands. The plainest comes first. */
export const NUMBER_MARKS: readonly string[] = ['.', '.,', ',', ',.', ', ', '. ', ".'"];
