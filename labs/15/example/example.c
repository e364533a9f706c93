// SPDX-License-Identifier: GPL-2.0
/* /dev/example is a book of a million pages. Each page is printed when somebody looks at it. */
#include <linux/atomic.h>
#include <linux/fs.h>
#include <linux/kref.h>
#include <linux/miscdevice.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/slab.h>

#define BOOK_PAGES	1000000

static bool careless;
module_param(careless, bool, 0444);
MODULE_PARM_DESC(careless, "Forget that one area can become two");

/* One for each call of mmap(). Each area has a reference to it. */
struct book {
	struct kref ref;
	atomic_t faults;
};

static void book_free(struct kref *ref)
{
	kfree(container_of(ref, struct book, ref));
}

static void book_open(struct vm_area_struct *vma)
{
	struct book *book = vma->vm_private_data;

	if (!careless)
		kref_get(&book->ref);
}

static void book_close(struct vm_area_struct *vma)
{
	struct book *book = vma->vm_private_data;

	kref_put(&book->ref, book_free);
}

static vm_fault_t book_fault(struct vm_fault *vmf)
{
	struct book *book = vmf->vma->vm_private_data;
	struct page *page;

	if (vmf->pgoff >= BOOK_PAGES)
		return VM_FAULT_SIGBUS;

	page = alloc_page(GFP_KERNEL_ACCOUNT | __GFP_ZERO);
	if (!page)
		return VM_FAULT_OOM;

	scnprintf(page_address(page), PAGE_SIZE, "page %lu, made by fault %d",
		  vmf->pgoff, atomic_inc_return(&book->faults));
	vmf->page = page;
	return 0;
}

static const struct vm_operations_struct book_operations = {
	.open	= book_open,
	.close	= book_close,
	.fault	= book_fault,
};

static int example_mmap(struct file *file, struct vm_area_struct *vma)
{
	struct book *book;

	if (vma->vm_flags & VM_WRITE)
		return -EACCES;
	vm_flags_clear(vma, VM_MAYWRITE);
	vm_flags_set(vma, VM_DONTEXPAND);

	book = kzalloc(sizeof(*book), GFP_KERNEL_ACCOUNT);
	if (!book)
		return -ENOMEM;
	kref_init(&book->ref);

	vma->vm_private_data = book;
	vma->vm_ops = &book_operations;
	return 0;
}

static const struct file_operations example_fops = {
	.owner	= THIS_MODULE,
	.mmap	= example_mmap,
};

static struct miscdevice example_device = {
	.minor	= MISC_DYNAMIC_MINOR,
	.name	= "example",
	.fops	= &example_fops,
	.mode	= 0444,
};
module_misc_device(example_device);

MODULE_DESCRIPTION("Pages that are made on demand");
MODULE_LICENSE("GPL");
