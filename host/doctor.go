package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"backstory/internal/doctor"
)

func newDoctorCommand() *cobra.Command {
	var repair bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the way from each browser to the library, and say how to fix it",
		Long: `Checks the installed program, each browser's manifest, a real round trip through
the host, the library, the model and the free disk. It exits non-zero if a check
fails. --fix never changes the library.`,
		Example: `  backstory doctor
  backstory doctor --fix`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runDoctor(cmd, repair) },
	}
	cmd.Flags().BoolVar(&repair, "fix", false, "restore missing files and manifests, and download a missing model")
	return addJSONFlag(cmd)
}

func runDoctor(cmd *cobra.Command, repair bool) error {
	system, home, err := findInstallation()
	if err != nil {
		return err
	}
	payload, err := ownPayload()
	if err != nil {
		return err
	}
	report := doctor.Doctor{System: system, Payload: payload, Home: home, FetchModel: fetchModel, Repair: repair}.Run(cmd.Context())
	if err := show(cmd, report, func(w io.Writer) { describeReport(w, report) }); err != nil {
		return err
	}
	if report.Healthy {
		return nil
	}
	var failed []string
	for _, check := range report.Checks {
		if check.Status == doctor.Failed {
			failed = append(failed, check.Name)
		}
	}
	return fmt.Errorf("%s failed: %s", count(len(failed), "check"), strings.Join(failed, ", "))
}

func describeReport(w io.Writer, report doctor.Report) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	defer table.Flush()
	for _, check := range report.Checks {
		status, note := string(check.Status), ""
		switch {
		case check.Repaired != "":
			status, note = "fixed", "Was: "+check.Repaired
		case check.Status == doctor.Failed:
			status, note = "FAILED", "Fix: "+check.Fix
		case check.Status == doctor.Warning:
			note = "Fix: " + check.Fix
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", status, check.Name, check.Detail)
		if note != "" {
			fmt.Fprintf(table, "\t\t%s\n", note)
		}
	}
}
