# Run it with `vivado -mode batch -source FILE`, and add `-tclargs PART` unless you have Artix-7
# installed. It writes the folder ip/@TOP@ beside itself; add ip to your IP repositories.

set top @TOP@
set here [file dirname [file normalize [info script]]]
set part [expr {$argc > 0 ? [lindex $argv 0] : "xc7a35tcpg236-1"}]
set root [file join $here ip $top]

proc name_interface {core name kind mode signals parameters} {
  set bus [ipx::add_bus_interface $name $core]
  set_property abstraction_type_vlnv xilinx.com:${kind}_rtl:1.0 $bus
  set_property bus_type_vlnv xilinx.com:${kind}:1.0 $bus
  set_property interface_mode $mode $bus
  foreach {signal port} $signals {
    set_property physical_name $port [ipx::add_port_map $signal $bus]
  }
  foreach {parameter value} $parameters {
    set_property value $value [ipx::add_bus_parameter $parameter $bus]
  }
}

proc map_registers {core name bytes} {
  set block [ipx::add_address_block registers [ipx::add_memory_map $name $core]]
  set_property range $bytes $block
  set_property width 32 $block
  set_property usage register $block
  set_property slave_memory_map_ref $name [ipx::get_bus_interfaces $name -of_objects $core]
}

# The clock's constraint counts only while the IP is synthesized apart from your design.
set source [file join $root src @SOURCE@]
set timing [file join $root src ${top}_ooc.xdc]
file mkdir [file join $root src]
file copy -force [file join $here @SOURCE@] $source
file copy -force [file join $here @TIMING@] $timing

create_project -force -part $part $top [file join $here ip_project $top]
add_files -norecurse [list $source]
add_files -norecurse -fileset constrs_1 [list $timing]
set_property USED_IN {synthesis implementation out_of_context} [get_files ${top}_ooc.xdc]
set_property top $top [current_fileset]
update_compile_order -fileset sources_1

ipx::package_project -force -root_dir $root -vendor gemel -library crypto -taxonomy /UserIP
set core [ipx::current_core]

# These replace the interfaces that Vivado has guessed from the names of the ports.
ipx::remove_all_bus_interface $core
foreach map [ipx::get_memory_maps -quiet -of_objects $core] {
  ipx::remove_memory_map [get_property name $map] $core
}
@INTERFACES@

ipx::create_xgui_files $core
ipx::update_checksums $core
ipx::check_integrity $core
ipx::save_core $core
close_project
