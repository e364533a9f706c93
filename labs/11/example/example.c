// SPDX-License-Identifier: GPL-2.0
/*
 * An alarm clock for each open file. Write a number of milliseconds to set it.
 * A read waits until it has rung, and gives a star for each ring.
 */
#include <linux/atomic.h>
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/poll.h>
#include <linux/slab.h>
#include <linux/timer.h>
#include <linux/uio.h>
#include <linux/wait.h>

static bool no_wake;
module_param(no_wake, bool, 0444);
MODULE_PARM_DESC(no_wake, "A bug: do not wake the readers");

static bool no_stop;
module_param(no_stop, bool, 0444);
MODULE_PARM_DESC(no_stop, "A bug: do not stop the timer when the file is closed");

struct alarm_clock {
	struct timer_list timer;
	wait_queue_head_t wait;
	atomic_t rings;		/* how many rings nobody has read yet */
	struct mutex lock;	/* keeps two readers from taking the same ring */
};

static void ring(struct timer_list *timer)
{
	struct alarm_clock *clock = container_of(timer, struct alarm_clock, timer);

	atomic_inc(&clock->rings);
	if (!no_wake)
		wake_up_interruptible(&clock->wait);
}

static int alarm_open(struct inode *inode, struct file *file)
{
	struct alarm_clock *clock = kmalloc(sizeof(*clock), GFP_KERNEL);

	if (!clock)
		return -ENOMEM;
	timer_setup(&clock->timer, ring, 0);
	init_waitqueue_head(&clock->wait);
	atomic_set(&clock->rings, 0);
	mutex_init(&clock->lock);
	file->private_data = clock;
	return stream_open(inode, file);
}

static int alarm_release(struct inode *inode, struct file *file)
{
	struct alarm_clock *clock = file->private_data;

	if (!no_stop)
		timer_shutdown_sync(&clock->timer);
	mutex_destroy(&clock->lock);
	kfree(clock);
	return 0;
}

static ssize_t alarm_write(struct file *file, const char __user *text, size_t size,
			   loff_t *position)
{
	struct alarm_clock *clock = file->private_data;
	unsigned int delay_ms;
	int err;

	err = kstrtouint_from_user(text, size, 10, &delay_ms);
	if (err)
		return err;
	mod_timer(&clock->timer, jiffies + msecs_to_jiffies(delay_ms));
	return size;
}

/* Return 1 for the star, -EAGAIN if there is no ring to take, or another error. */
static ssize_t take_ring(struct alarm_clock *clock, struct iov_iter *to)
{
	ssize_t ret = -EAGAIN;

	if (mutex_lock_interruptible(&clock->lock))
		return -ERESTARTSYS;
	if (atomic_read(&clock->rings))
		ret = copy_to_iter("*", 1, to) ? 1 : -EFAULT;
	if (ret > 0)
		atomic_dec(&clock->rings);
	mutex_unlock(&clock->lock);
	return ret;
}

static ssize_t alarm_read_iter(struct kiocb *iocb, struct iov_iter *to)
{
	struct alarm_clock *clock = iocb->ki_filp->private_data;

	if (!iov_iter_count(to))
		return 0;

	for (;;) {
		ssize_t ret = take_ring(clock, to);

		if (ret != -EAGAIN || iocb->ki_filp->f_flags & O_NONBLOCK)
			return ret;
		if (wait_event_interruptible(clock->wait, atomic_read(&clock->rings)))
			return -ERESTARTSYS;
	}
}

static __poll_t alarm_poll(struct file *file, poll_table *table)
{
	struct alarm_clock *clock = file->private_data;
	__poll_t ready = EPOLLOUT | EPOLLWRNORM;

	poll_wait(file, &clock->wait, table);
	if (atomic_read(&clock->rings))
		ready |= EPOLLIN | EPOLLRDNORM;
	return ready;
}

static const struct file_operations alarm_fops = {
	.owner		= THIS_MODULE,
	.open		= alarm_open,
	.release	= alarm_release,
	.write		= alarm_write,
	.read_iter	= alarm_read_iter,
	.poll		= alarm_poll,
};

static struct miscdevice alarm_device = {
	.minor	= MISC_DYNAMIC_MINOR,
	.name	= "example",
	.fops	= &alarm_fops,
};
module_misc_device(alarm_device);

MODULE_DESCRIPTION("An alarm clock for each open file");
MODULE_LICENSE("GPL");
