/* SPDX-License-Identifier: GPL-2.0 */
/* In a lab with DMA, this comes after watched.h. dma.c then sees each write of a register. */
#include <linux/io.h>

void __watched_write(u64 value, volatile void __iomem *address, size_t size);

#undef writel
#undef writel_relaxed
#undef iowrite32
#undef writeq
#undef writeq_relaxed
#undef iowrite64
#define writel(value, address)	__watched_write((u32)(value), address, 4)
#define writeq(value, address)	__watched_write(value, address, 8)
#define writel_relaxed		writel
#define iowrite32		writel
#define writeq_relaxed		writeq
#define iowrite64		writeq
