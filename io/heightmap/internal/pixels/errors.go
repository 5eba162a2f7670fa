package pixels

import (
	"fmt"
	"image"
)

// Format is a format's name, which words its decoder's errors.
type Format string

// CutShort is the error for a file that ends too soon.
func (f Format) CutShort() error {
	return fmt.Errorf("the %s is cut short; save or download it again", f)
}

// CannotHold is the error for a header that promises more than the file has room for.
func (f Format) CannotHold(size image.Point) error {
	return fmt.Errorf("the %s is cut short or damaged: it cannot hold the %d x %d pixels that its header promises; save or download it again",
		f, size.X, size.Y)
}

// Damaged is the error for a file that breaks the format's rules.
func (f Format) Damaged(cause string, args ...any) error {
	return fmt.Errorf("the %s is damaged (%s); save or download it again", f, fmt.Sprintf(cause, args...))
}

// Unsupported is the error for a valid variant that cannot be read.
func (f Format) Unsupported(variant, advice string) error {
	return fmt.Errorf("this kind of %s is not supported (%s); %s", f, variant, advice)
}
