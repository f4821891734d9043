package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAFileThatIsOpenIsReplacedOnceItIsClosed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "é a")
	if err := WriteBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := WriteBytes(path, []byte("refused")); err == nil || !strings.Contains(err.Error(), "another program has it open") {
		t.Errorf("got %v", err)
	}
	time.AfterFunc(patience/20, func() { _ = reader.Close() })
	err = WriteBytes(path, []byte("new"))
	held, _ := os.ReadFile(path)
	if left, _ := os.ReadDir(filepath.Dir(path)); err != nil || string(held) != "new" || len(left) != 1 {
		t.Errorf("it holds %q, among %v: %v", held, left, err)
	}
}
