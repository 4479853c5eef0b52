package render

import (
	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
	"github.com/capaks/cluster-api-provider-aks/azure/resource"
)

func (m Manifests) maintenance() []resource.Resource {
	var resources []resource.Resource
	for _, config := range m.ControlPlane.Spec.MaintenanceConfigurations {
		id := m.ClusterID() + "/maintenanceConfigurations/" + config.Name
		resources = append(resources, resource.Resource{
			ID: id,
			Object: &containerservice.MaintenanceConfiguration{ObjectMeta: m.controlPlaneHolder().meta(id), Spec: containerservice.MaintenanceConfiguration_Spec{
				AzureName:         config.Name,
				Owner:             ownedBy(m.ClusterID()),
				MaintenanceWindow: maintenanceWindow(config.MaintenanceWindow),
			}},
			Unset: []string{"/maintenanceWindow/schedule", "/timeInWeek", "/notAllowedTime"},
		})
	}
	return resources
}

func maintenanceWindow(window infrav1.MaintenanceWindow) *containerservice.MaintenanceWindow {
	rendered := &containerservice.MaintenanceWindow{
		Schedule:      maintenanceSchedule(window.Schedule),
		StartTime:     optional[string](window.StartTime),
		DurationHours: new(int(window.DurationHours)),
		UtcOffset:     optional[string](window.UTCOffset),
		StartDate:     optional[string](window.StartDate),
	}
	for _, span := range window.NotAllowedDates {
		rendered.NotAllowedDates = append(rendered.NotAllowedDates, containerservice.DateSpan{Start: new(span.Start), End: new(span.End)})
	}
	return rendered
}

func maintenanceSchedule(schedule infrav1.MaintenanceSchedule) *containerservice.Schedule {
	rendered := &containerservice.Schedule{}
	if daily := schedule.Daily; daily != nil {
		rendered.Daily = &containerservice.DailySchedule{IntervalDays: new(int(daily.IntervalDays))}
	}
	if weekly := schedule.Weekly; weekly != nil {
		rendered.Weekly = &containerservice.WeeklySchedule{
			IntervalWeeks: new(int(weekly.IntervalWeeks)),
			DayOfWeek:     optional[containerservice.WeekDay](weekly.DayOfWeek),
		}
	}
	if monthly := schedule.AbsoluteMonthly; monthly != nil {
		rendered.AbsoluteMonthly = &containerservice.AbsoluteMonthlySchedule{
			IntervalMonths: new(int(monthly.IntervalMonths)),
			DayOfMonth:     new(int(monthly.DayOfMonth)),
		}
	}
	if monthly := schedule.RelativeMonthly; monthly != nil {
		rendered.RelativeMonthly = &containerservice.RelativeMonthlySchedule{
			IntervalMonths: new(int(monthly.IntervalMonths)),
			WeekIndex:      optional[containerservice.Type](monthly.WeekIndex),
			DayOfWeek:      optional[containerservice.WeekDay](monthly.DayOfWeek),
		}
	}
	return rendered
}
