package render

import (
	"strings"

	containerservice "github.com/Azure/azure-service-operator/v2/api/containerservice/v20260501"

	infrav1 "github.com/capaks/cluster-api-provider-aks/api/v1beta1"
)

func kubeletConfig(k *infrav1.KubeletConfig) *containerservice.KubeletConfig {
	if k == nil {
		return nil
	}
	return &containerservice.KubeletConfig{
		AllowedUnsafeSysctls:  k.AllowedUnsafeSysctls,
		ContainerLogMaxFiles:  k.ContainerLogMaxFiles,
		ContainerLogMaxSizeMB: k.ContainerLogMaxSizeMB,
		CpuCfsQuota:           k.CPUCfsQuota,
		CpuCfsQuotaPeriod:     optional[string](k.CPUCfsQuotaPeriod),
		CpuManagerPolicy:      optional[string](k.CPUManagerPolicy),
		FailSwapOn:            k.FailSwapOn,
		ImageGcHighThreshold:  k.ImageGcHighThreshold,
		ImageGcLowThreshold:   k.ImageGcLowThreshold,
		PodMaxPids:            k.PodMaxPids,
		TopologyManagerPolicy: optional[string](k.TopologyManagerPolicy),
	}
}

func linuxOSConfig(l *infrav1.LinuxOSConfig) *containerservice.LinuxOSConfig {
	if l == nil {
		return nil
	}
	return &containerservice.LinuxOSConfig{
		SwapFileSizeMB:             l.SwapFileSizeMB,
		Sysctls:                    sysctls(l.Sysctls),
		TransparentHugePageDefrag:  optional[string](l.TransparentHugePageDefrag),
		TransparentHugePageEnabled: optional[string](l.TransparentHugePageEnabled),
	}
}

func sysctls(s *infrav1.SysctlConfig) *containerservice.SysctlConfig {
	if s == nil {
		return nil
	}
	return &containerservice.SysctlConfig{
		FsAioMaxNr:                     s.FsAioMaxNr,
		FsFileMax:                      s.FsFileMax,
		FsInotifyMaxUserWatches:        s.FsInotifyMaxUserWatches,
		FsNrOpen:                       s.FsNrOpen,
		KernelThreadsMax:               s.KernelThreadsMax,
		NetCoreNetdevMaxBacklog:        s.NetCoreNetdevMaxBacklog,
		NetCoreOptmemMax:               s.NetCoreOptmemMax,
		NetCoreRmemDefault:             s.NetCoreRmemDefault,
		NetCoreRmemMax:                 s.NetCoreRmemMax,
		NetCoreSomaxconn:               s.NetCoreSomaxconn,
		NetCoreWmemDefault:             s.NetCoreWmemDefault,
		NetCoreWmemMax:                 s.NetCoreWmemMax,
		NetIpv4IpLocalPortRange:        optional[string](strings.Join(strings.Fields(s.NetIpv4IPLocalPortRange), " ")),
		NetIpv4NeighDefaultGcThresh1:   s.NetIpv4NeighDefaultGcThresh1,
		NetIpv4NeighDefaultGcThresh2:   s.NetIpv4NeighDefaultGcThresh2,
		NetIpv4NeighDefaultGcThresh3:   s.NetIpv4NeighDefaultGcThresh3,
		NetIpv4TcpFinTimeout:           s.NetIpv4TCPFinTimeout,
		NetIpv4TcpKeepaliveProbes:      s.NetIpv4TCPKeepaliveProbes,
		NetIpv4TcpKeepaliveTime:        s.NetIpv4TCPKeepaliveTime,
		NetIpv4TcpMaxSynBacklog:        s.NetIpv4TCPMaxSynBacklog,
		NetIpv4TcpMaxTwBuckets:         s.NetIpv4TCPMaxTwBuckets,
		NetIpv4TcpTwReuse:              s.NetIpv4TCPTwReuse,
		NetIpv4TcpkeepaliveIntvl:       s.NetIpv4TCPkeepaliveIntvl,
		NetNetfilterNfConntrackBuckets: s.NetNetfilterNfConntrackBuckets,
		NetNetfilterNfConntrackMax:     s.NetNetfilterNfConntrackMax,
		VmMaxMapCount:                  s.VMMaxMapCount,
		VmSwappiness:                   s.VMSwappiness,
		VmVfsCachePressure:             s.VMVfsCachePressure,
	}
}
