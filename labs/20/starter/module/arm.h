/* SPDX-License-Identifier: GPL-2.0 */
/* QEMU's edu card, as the arm's controller. These registers of BAR 0 take 32-bit accesses. */
#ifndef ARM_H
#define ARM_H

#include <linux/bits.h>

#define EDU_VENDOR		0x1234
#define EDU_DEVICE		0x11e8

#define EDU_IRQ_STATUS		0x24	/* not 0 until the interrupt is acknowledged */
#define EDU_IRQ_ACK		0x64	/* write: clears these bits of the status */
#define EDU_DMA_SOURCE		0x80
#define EDU_DMA_DESTINATION	0x88
#define EDU_DMA_COUNT		0x90
#define EDU_DMA_COMMAND		0x98
#define EDU_DMA_RUN		BIT(0)	/* starts a transfer, and reads as 1 until it ends */
#define EDU_DMA_TO_MEMORY	BIT(1)	/* without this, from memory to the card */
#define EDU_DMA_INTERRUPT	BIT(2)	/* interrupt at the end */

#define EDU_DMA_BITS		31	/* how many bits of an address in memory the card has */
#define EDU_BUFFER		0x40000	/* the card's own buffer, as a source or destination */
#define EDU_BUFFER_SIZE		2048

#endif /* ARM_H */
