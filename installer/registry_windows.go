package installer

import (
	"errors"

	"golang.org/x/sys/windows/registry"
)

func userRegistry() Registry { return currentUser{} }

type currentUser struct{}

func (currentUser) Get(key string) (string, error) {
	handle, err := registry.OpenKey(registry.CURRENT_USER, key, registry.QUERY_VALUE)
	if err != nil {
		return "", err
	}
	defer handle.Close()
	value, _, err := handle.GetStringValue("")
	return value, err
}

func (currentUser) Set(key, value string) error {
	handle, _, err := registry.CreateKey(registry.CURRENT_USER, key, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer handle.Close()
	return handle.SetStringValue("", value)
}

func (currentUser) Delete(key string) error {
	if err := registry.DeleteKey(registry.CURRENT_USER, key); !errors.Is(err, registry.ErrNotExist) {
		return err
	}
	return nil
}
