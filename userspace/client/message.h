/* SPDX-License-Identifier: GPL-2.0 */
#ifndef MESSAGE_H
#define MESSAGE_H

#define EXIT_WRONG	1	/* check's verdict on a list of moves */
#define EXIT_TROUBLE	2

#define __printf(a, b)	__attribute__((format(printf, a, b)))
#define __noreturn	__attribute__((noreturn))

/* Both write one line to standard error. */
void __printf(1, 2) note(const char *format, ...);
void __printf(1, 2) __noreturn die(const char *format, ...);

/* Formats a sentence for a caller to pass on. It lasts until the next call. */
__printf(1, 2) const char *sentence(const char *format, ...);

/* Dies of errno, unless that only means that the reader has left. */
void output_failed(void);

static inline const char *plural(unsigned long long count)
{
	return count == 1 ? "" : "s";
}

#endif /* MESSAGE_H */
