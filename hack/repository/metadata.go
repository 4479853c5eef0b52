package repository

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/version"
)

// checkSeries refuses a version that clusterctl would refuse to install.
func checkSeries(metadataFile, release string) error {
	parsed, err := version.ParseSemantic(release)
	if err != nil {
		return fmt.Errorf("the version must look like %s: %w", Version, err)
	}
	var metadata struct {
		ReleaseSeries []struct {
			Major uint `json:"major"`
			Minor uint `json:"minor"`
		} `json:"releaseSeries"`
	}
	if err := decodeFile(metadataFile, &metadata); err != nil {
		return err
	}
	for _, series := range metadata.ReleaseSeries {
		if series.Major == parsed.Major() && series.Minor == parsed.Minor() {
			return nil
		}
	}
	return fmt.Errorf("version %s is in no release series: add %d.%d to metadata.yaml", release, parsed.Major(), parsed.Minor())
}
