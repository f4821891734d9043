package table

// CheckHeader says why a file's first bytes are not those of a whole file of this format, if they are not.
func (f Format) CheckHeader(path string) error {
	_, err := f.inspect(path)
	return err
}
